/* Constructors and shapes. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"numeric", .kind = BUILTIN_PRELUDE, .returns = "d1", .forms = "d1 = numeric($count)"},
    {"double", .kind = BUILTIN_PRELUDE, .returns = "d1", .forms = "d1 = double($count)"},
    {"integer", .kind = BUILTIN_PRELUDE, .returns = "i1", .forms = "i1 = integer($count)"},
    {"logical", .kind = BUILTIN_PRELUDE, .returns = "l1", .forms = "l1 = logical($count)"},
    {"character", .kind = BUILTIN_PRELUDE, .returns = "s1", .forms = "s1 = character($count)"},
    {"raw", .kind = BUILTIN_PRELUDE, .returns = "r1", .forms = "r1 = raw($count)"},
    {"complex", .kind = BUILTIN_PRELUDE, .returns = "c1",
     .forms = "c1 = complex($count); c1 = complex(real = $d1, imaginary = $d1); "
              "c0 = complex(real = $d0, imaginary = $n0); "
              "c0 = complex(modulus = $d0, argument = $d0)"},
    {"vector", .kind = BUILTIN_PRELUDE,
     .forms = "d1 = vector(\"numeric\", $count); i1 = vector(\"integer\", $count); "
              "o1 = vector(\"list\", $count)"},
    {"matrix", .kind = BUILTIN_PRELUDE, .returns = "t2",
     .forms = "d2 = matrix($d0, $count, $count); d2 = matrix($d1, nrow = $count); "
              "i2 = matrix($i1, ncol = $count, byrow = $flag); l2 = matrix($l1, $count, $count); "
              "d2 = matrix($d0, 2, 1, dimnames = list(c(\"a\", \"b\"), NULL))"},
    {"array", .kind = BUILTIN_PRELUDE,
     .forms = "d2 = array($d1, c($count, $count)); d0 = sum(array($d0, c($count, 2L, $count)))"},
    {"dim", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY | BUILTIN_TAKES_NULL,
     .returns = "i1", .forms = "i1 = dim($n2)"},
    {"nrow", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY | BUILTIN_TAKES_NULL,
     .returns = "i0", .forms = "i0 = nrow($n2)"},
    {"ncol", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY | BUILTIN_TAKES_NULL,
     .returns = "i0", .forms = "i0 = ncol($n2)"},
    {"NROW", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "i0",
     .forms = "i0 = NROW($n2); i0 = NROW($n1)"},
    {"NCOL", .kind = BUILTIN_PRELUDE, .returns = "i0", .forms = "i0 = NCOL($n2); i0 = NCOL($n1)"},
    {"mat.or.vec", .kind = BUILTIN_DELEGATED, .returns = "d2",
     .forms = "d2 = mat.or.vec($count, 2)"},
};

const BuiltinFamily builtins_constructors = {"Constructors and shapes", rows,
                                             sizeof rows / sizeof *rows};
