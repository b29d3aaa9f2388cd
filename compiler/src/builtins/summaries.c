/* Summaries. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"sum", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "n0",
     .forms = "d0 = sum($d1); d0 = sum($d2, na.rm = $flag); i0 = sum($l1); "
              "i0 = sum($i1, na.rm = $flag); d0 = sum($d1, $n0, $n1); c0 = sum($c1)"},
    {"prod", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "d0",
     .forms = "d0 = prod($n1); d0 = prod($d1, $n0, na.rm = $flag)"},
    {"mean", .kind = BUILTIN_PRELUDE, .returns = "d0",
     .forms = "d0 = mean($n1); d0 = mean($d1, na.rm = $flag); d0 = mean($d2); "
              "d0 = mean($d1, trim = 0.2)"},
    {"min", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t0",
     .forms = "d0 = min($d1); d0 = min($d0, $n0); i0 = min($i0, $i0, $i0); i0 = min($i1); "
              "d0 = min($d1, $n1, na.rm = $flag)"},
    {"max", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t0",
     .forms = "d0 = max($d1); d0 = max($d0, $n0); i0 = max($i0, $i0, $i0); i0 = max($i1); "
              "d0 = max($d1, $n1, na.rm = $flag)"},
    {"range", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = range($d1); i1 = range($i1, na.rm = $flag); "
              "d1 = range($d1, $n1, finite = $flag)"},
    {"any", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "l0",
     .forms = "l0 = any($l1); l0 = any($l2, $l0, na.rm = $flag)"},
    {"all", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "l0",
     .forms = "l0 = all($l1); l0 = all($l2, $l0, na.rm = $flag)"},
    {"which", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = which($l1); i1 = which($l2); i2 = which($l2, arr.ind = TRUE)"},
    {"which.min", .kind = BUILTIN_PRELUDE, .returns = "i0",
     .forms = "i0 = which.min($n1); i0 = which.min($d2)"},
    {"which.max", .kind = BUILTIN_PRELUDE, .returns = "i0",
     .forms = "i0 = which.max($n1); i0 = which.max($d2)"},
};

const BuiltinFamily builtins_summaries = {"Summaries", rows, sizeof rows / sizeof *rows};
