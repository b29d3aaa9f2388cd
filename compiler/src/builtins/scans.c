/* Running and parallel summaries. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"cumsum", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = cumsum($d1); i1 = cumsum($i1); i1 = cumsum($l1); d1 = cumsum($d2)"},
    {"cumprod", .kind = BUILTIN_PRELUDE, .returns = "d1", .forms = "d1 = cumprod($n1)"},
    {"cummax", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = cummax($d1); i1 = cummax($i1)"},
    {"cummin", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = cummin($d1); i1 = cummin($i1)"},
    {"pmin", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = pmin($d1, $n1); i1 = pmin($i1, $i0, na.rm = $flag); d2 = pmin($d2, $d0); "
              "d1 = pmin($d0, $d1, $n1)"},
    {"pmax", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = pmax($d1, $n1); i1 = pmax($i1, $i0, na.rm = $flag); d2 = pmax($d2, $d0); "
              "d1 = pmax($d0, $d1, $n1)"},
    {"pmin.int", .kind = BUILTIN_DELEGATED, .returns = "n1", .forms = "d1 = pmin.int($d1, $n1)"},
    {"pmax.int", .kind = BUILTIN_DELEGATED, .returns = "n1", .forms = "d1 = pmax.int($d1, $n1)"},
    {"diff", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = diff($d1); i1 = diff($i1, lag = $count); d1 = diff($d1, differences = 2); "
              "d2 = diff($d2)"},
};

const BuiltinFamily builtins_scans = {"Running and parallel summaries", rows,
                                      sizeof rows / sizeof *rows};
