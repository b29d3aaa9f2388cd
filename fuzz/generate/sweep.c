/* Lists the cases of the sweep. A pattern is a call with "@" for each argument. */
#include "generate/sweep.h"

#include "generate/grammar.h"
#include "support/text.h"

#include <string.h>

enum { MOST_ARGUMENTS = 4 };

static const char *const binary_operators[] = {
    "@ + @", "@ - @", "@ * @",  "@ / @",  "@^@",   "@ == @", "@ != @", "@ %% @", "@ %/% @",
    "@ < @", "@ > @", "@ <= @", "@ >= @", "@ & @", "@ | @",  "@ && @", "@ || @"};
enum { COMPLEX_OPERATORS = 7 }; /* the first so many take complex numbers too */

static const char *const core_calls[] = {"-@",
                                         "+@",
                                         "!@",
                                         "abs(@)",
                                         "as.integer(@)",
                                         "as.double(@)",
                                         "as.logical(@)",
                                         "is.na(@)",
                                         "min(@, @)",
                                         "max(@, @)",
                                         "sum(@, @)",
                                         "prod(@, @)",
                                         "c(@, @)",
                                         "ifelse(@, @, @)"};

/* The most telling values come first: calls with many arguments use only those. */
static const char *special_values(char type) {
    switch (type) {
    case 'l': return "TRUE, FALSE, NA";
    case 'i':
        return "0L, 1L, NA_integer_, -1L, 3L, 2147483647L, 2L, -7L, -2147483647L, 2147483646L, "
               "46341L, 1073741824L";
    case 'c': return "0i, 1 + 0i, NA_complex_, 2 - 3i, -0.5i, 1e308 + 1e308i, 1 / 0i, Inf + 1i";
    default:
        return "0, 1, NA_real_, -1, 0.5, Inf, 3, NaN, -Inf, -0, 2, -2.5, 0.1, 1e-20, 5e-324, "
               "1.7976931348623157e308, -1e308, 2147483647, 2147483648, -2147483648, "
               "9007199254740992, 1e19, 0.49999999999999994, 171.7";
    }
}

static int count_arguments(const char *pattern) {
    int count = 0;
    for (; *pattern; pattern++) count += *pattern == '@';
    return count;
}

static const char *fill(Arena *arena, const char *pattern, const char *const *arguments) {
    Text call = {.arena = arena};
    for (; *pattern; pattern++)
        text_add(&call, *pattern == '@' ? *arguments++ : (char[]){*pattern, 0});
    return text_chars(&call);
}

static const char *const argument_names[MOST_ARGUMENTS] = {"x", "y", "z", "w"};

/* Its inputs are all combinations of special values: one to a call, or all in one vector. */
static Generated crossed_case(Arena *arena, const char *body, const char *types, bool vectors) {
    static const int values_each[MOST_ARGUMENTS + 1] = {0, 99, 99, 8, 6};
    Text formals = {.arena = arena}, declared = {.arena = arena}, columns = {.arena = arena};
    for (int i = 0; i < MOST_ARGUMENTS && types[i]; i++) {
        const char *comma = i ? ", " : "", *name = argument_names[i];
        text_format(&formals, "%s%s", comma, name);
        text_format(&declared, "%stype(%s = %s(%s))", comma, name, declared_type(types[i]),
                    vectors ? "n" : "1");
        text_format(&columns, "%s%s = head(c(%s), %d)", comma, name, special_values(types[i]),
                    values_each[strlen(types)]);
    }
    return (Generated){
        arena_format(arena, "kernel <- function(%s) {\n  declare(%s)\n  %s\n}\n",
                     text_chars(&formals), text_chars(&declared), body),
        arena_format(arena, "inputs <- function() {\n  grid <- c(expand.grid(%s))\n  %s\n}\n",
                     text_chars(&columns), vectors ? "list(grid)" : ".mapply(list, grid, NULL)"),
        false};
}

/* The first two arguments take each pair of types; later ones follow the second. */
static void add_typed(Arena *arena, Sweep *sweep, const char *pattern, const char *letters) {
    int count = count_arguments(pattern);
    const char *call = fill(arena, pattern, argument_names);
    bool scalars_only = strstr(pattern, "&&") || strstr(pattern, "||");
    for (const char *first = letters; *first; first++)
        for (const char *second = letters; *second && (count > 1 || second == letters); second++) {
            char types[MOST_ARGUMENTS + 1] = {*first, *second, *second, *second};
            types[count] = 0;
            PUSH(arena, *sweep, crossed_case(arena, call, types, false));
            if (!scalars_only) PUSH(arena, *sweep, crossed_case(arena, call, types, true));
        }
}

/* For constant folding: each literal meets every other literal, and a variable on either side. */
static void add_literals(Arena *arena, Sweep *sweep, const char *pattern) {
    LIST_OF(const char *) literals = {0};
    for (const char *type = "lid"; *type; type++) {
        char *rest = arena_format(arena, "%s", special_values(*type));
        for (const char *value; (value = strsep(&rest, ", "));)
            if (*value)
                PUSH(arena, literals, *value == '-' ? arena_format(arena, "(%s)", value) : value);
    }
    for (int i = 0; i < literals.count; i++) {
        const char *literal = literals.items[i];
        Text folded = {.arena = arena};
        for (int j = 0; j < literals.count; j++)
            text_format(&folded, "%s%s", j ? ", " : "",
                        fill(arena, pattern, (const char *[]){literal, literals.items[j]}));
        PUSH(
            arena, *sweep,
            (Generated){arena_format(arena, "kernel <- function() list(%s)\n", text_chars(&folded)),
                        "inputs <- function() list(list())\n", false});
        const char *body = arena_format(arena, "list(%s, %s)",
                                        fill(arena, pattern, (const char *[]){literal, "x"}),
                                        fill(arena, pattern, (const char *[]){"x", literal}));
        PUSH(arena, *sweep, crossed_case(arena, body, "i", false));
        PUSH(arena, *sweep, crossed_case(arena, body, "d", false));
    }
}

/* NULL unless every hole of the form can take any number. */
static const char *pattern_of(Arena *arena, const char *form, const char *flag) {
    Text pattern = {.arena = arena};
    while (*form) {
        int plain = (int)strcspn(form, "$");
        text_format(&pattern, "%.*s", plain, form);
        form += plain;
        if (!*form++) break;
        if (strchr("$csro", *form) && strncmp(form, "count", 5) != 0) return NULL;
        text_add(&pattern, strncmp(form, "flag", 4) ? "@" : flag);
        form += symbol_length(form);
    }
    int count = count_arguments(text_chars(&pattern));
    return count >= 1 && count <= MOST_ARGUMENTS ? text_chars(&pattern) : NULL;
}

/* Densities and Bessel functions are left to generated kernels: on extreme parameters R's own run
 * for minutes, or give uninitialised memory. */
static bool is_elementwise(const Builtin *row) {
    if (strstr(row->name, "bessel")) return false;
    if (row->kind == BUILTIN_PRIMITIVE) return true;
    return row->kind == BUILTIN_PRELUDE && !row->package && row->returns &&
           !strcmp(row->returns, "d*");
}

static void add_primitives(Arena *arena, Sweep *sweep) {
    const Rules *forms = &grammar_shared()->forms;
    LIST_OF(const char *) done = {0};
    for (int i = 0; i < 2 * forms->count; i++) {
        const Rule *form = &forms->items[i / 2];
        if (!is_elementwise(form->builtin)) continue;
        const char *pattern = pattern_of(arena, form->text, i % 2 ? "TRUE" : "FALSE");
        for (int j = 0; pattern && j < done.count; j++)
            if (!strcmp(done.items[j], pattern)) pattern = NULL;
        if (!pattern) continue;
        PUSH(arena, done, pattern);
        add_typed(arena, sweep, pattern, "lid");
    }
}

Sweep sweep_cases(Arena *arena) {
    Sweep sweep = {0};
    for (int i = 0; i < COUNT_OF(binary_operators); i++)
        add_typed(arena, &sweep, binary_operators[i], i < COMPLEX_OPERATORS ? "lidc" : "lid");
    for (int i = 0; i < COUNT_OF(core_calls); i++) add_typed(arena, &sweep, core_calls[i], "lid");
    add_primitives(arena, &sweep);
    for (int i = 0; i < COUNT_OF(binary_operators); i++)
        add_literals(arena, &sweep, binary_operators[i]);
    return sweep;
}
