/* The order in which R's closures force their arguments, as it was observed. */
#include "builtins/builtins.h"

#include <stdlib.h>
#include <string.h>

static const Forcing ROWS[] = {
#include "builtins/forcing_rows.h"
};

static int compare_names(const void *name, const void *row) {
    return strcmp(name, ((const Forcing *)row)->name);
}

const Forcing *forcing_of(const Builtin *row) {
    return bsearch(row->name, ROWS, sizeof ROWS / sizeof *ROWS, sizeof *ROWS, compare_names);
}
