/* Sorting and ranking. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"sort", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = sort($d1); i1 = sort($i1, decreasing = $flag); "
              "d1 = sort($d1, decreasing = $flag, na.last = TRUE); s1 = sort($s1)"},
    {"order", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = order($n1); i1 = order($d1, decreasing = $flag); "
              "i1 = order($l1, $d1, na.last = FALSE); i1 = order($s1)"},
    {"rank", .kind = BUILTIN_PRELUDE, .returns = "n1",
     .forms = "d1 = rank($n1); i1 = rank($d1, ties.method = \"min\"); "
              "i1 = rank($i1, ties.method = \"first\"); i1 = rank($l1, ties.method = \"last\"); "
              "i1 = rank($i1, ties.method = \"max\")"},
    {"is.unsorted", .kind = BUILTIN_PRELUDE, .returns = "l0",
     .forms = "l0 = is.unsorted($n1); l0 = is.unsorted($d1, strictly = $flag)"},
    {"findInterval", .kind = BUILTIN_PRELUDE, .returns = "i*",
     .forms = "i1 = findInterval($d1, sort($d1)); "
              "i0 = findInterval($d0, c(0, 1, 2), rightmost.closed = $flag, all.inside = $flag, "
              "left.open = $flag)"},
    {"sort.int", .kind = BUILTIN_DELEGATED, .returns = "t1", .forms = "d1 = sort.int($d1)"},
    {"sort.list", .kind = BUILTIN_DELEGATED, .returns = "i1", .forms = "i1 = sort.list($d1)"},
    {"xtfrm", .kind = BUILTIN_DELEGATED, .returns = "n1", .forms = "d1 = xtfrm($d1)"},
    {".bincode", .kind = BUILTIN_DELEGATED, .returns = "i1",
     .forms = "i1 = .bincode($d1, c(-1, 0, 1))"},
};

const BuiltinFamily builtins_ordering = {"Sorting and ranking", rows, sizeof rows / sizeof *rows};
