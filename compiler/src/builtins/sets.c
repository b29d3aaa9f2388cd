/* Matching, sets and counts. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"match", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "i1",
     .forms = "i1 = match($n1, $n1); i0 = match($d0, $d1); i1 = match($s1, $s1, nomatch = 0L)"},
    {"%in%", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "l1",
     .forms = "l1 = $n1 %in% $n1; l0 = $s0 %in% $s1; l1 = $d1 %in% c(0, 1)"},
    {"is.element", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "l1",
     .forms = "l1 = is.element($n1, $n1)"},
    {"unique", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t*",
     .forms = "d1 = unique($d1); i1 = unique($i1); s1 = unique($s1); i2 = unique($i2)"},
    {"duplicated", .kind = BUILTIN_PRELUDE, .returns = "l1",
     .forms = "l1 = duplicated($n1); l1 = duplicated($s1, fromLast = $flag)"},
    {"anyDuplicated", .kind = BUILTIN_PRELUDE, .returns = "i0",
     .forms = "i0 = anyDuplicated($n1); i0 = anyDuplicated($s1)"},
    {"union", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t1",
     .forms = "d1 = union($d1, $n1); s1 = union($s1, $s1)"},
    {"intersect", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t1",
     .forms = "d1 = intersect($d1, $n1); i1 = intersect($i1, $i1)"},
    {"setdiff", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t1",
     .forms = "d1 = setdiff($d1, $n1); s1 = setdiff($s1, $s1)"},
    {"setequal", .kind = BUILTIN_PRELUDE, .returns = "l0", .forms = "l0 = setequal($n1, $n1)"},
    {"tabulate", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = tabulate($i1, $count); i1 = tabulate(c($count, $count, $count))"},
    {"rle", .kind = BUILTIN_PRELUDE, .returns = "any{lengths:i1,values:t1}",
     .forms = "i1 = rle($n1)$lengths; d1 = rle($d1)$values"},
    {"inverse.rle", .kind = BUILTIN_DELEGATED, .returns = "n1",
     .forms = "d1 = inverse.rle(rle($d1))"},
    {"charmatch", .kind = BUILTIN_DELEGATED, .returns = "i1", .forms = "i1 = charmatch($s1, $s1)"},
    {"pmatch", .kind = BUILTIN_DELEGATED, .returns = "i1", .forms = "i1 = pmatch($s1, $s1)"},
};

const BuiltinFamily builtins_sets = {"Matching, sets and counts", rows, sizeof rows / sizeof *rows};
