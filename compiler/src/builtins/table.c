/* The families of builtins, in the order of the reference page, and the look-up by name. */
#include "builtins/builtins.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// clang-format off
#define FAMILIES(X) \
    X(language) X(maths) X(summaries) X(scans) X(constructors) X(sequences) X(predicates) X(attributes) X(ordering) \
    X(sets) X(bits) X(matrices) X(functionals) X(tables) X(environments) \
    X(special) \
    X(complex) \
    X(statistics) \
    X(distributions) \
    X(random) \
    X(linear_algebra) \
    X(solvers) \
    X(models) X(dates) \
    X(strings)
// clang-format on

#define DECLARE(name) extern const BuiltinFamily builtins_##name;
#define ADDRESS(name) &builtins_##name,
FAMILIES(DECLARE)

const BuiltinFamily *const builtin_families[] = {FAMILIES(ADDRESS) NULL};

static const char *package_or_base(const char *package) {
    return package ? package : "base";
}

enum { SLOTS = 4096 }; /* must stay above the number of rows */

/* Open addressing: the slot that holds this row, or the empty one where it belongs. */
static const Builtin **slot_for(const char *package, const char *name) {
    static const Builtin *slots[SLOTS];
    unsigned at = 0;
    for (const char *letter = name; *letter; letter++) at = at * 31 + (unsigned char)*letter;
    for (const Builtin *row; (row = slots[at %= SLOTS]); at++)
        if (!strcmp(row->name, name) &&
            !strcmp(package_or_base(row->package), package_or_base(package)))
            break;
    return &slots[at];
}

static void index_rows(void) {
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (const Builtin *row = (*family)->rows; row < (*family)->rows + (*family)->count; row++)
            if (!*slot_for(row->package, row->name)) *slot_for(row->package, row->name) = row;
}

const Builtin *builtin_find(const char *package, const char *name) {
    static bool is_indexed;
    if (!is_indexed) index_rows();
    is_indexed = true;
    return *slot_for(package, name);
}
