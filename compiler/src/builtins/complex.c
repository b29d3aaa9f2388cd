/* Complex numbers and raw bytes. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"Re", .kind = BUILTIN_PRELUDE, .returns = "d*",
     .forms = "d0 = Re($c0); d1 = Re($c1); d1 = Re($n1)"},
    {"Im", .kind = BUILTIN_PRELUDE, .returns = "d*",
     .forms = "d0 = Im($c0); d1 = Im($c1); d1 = Im($n1)"},
    {"Mod", .kind = BUILTIN_PRELUDE, .returns = "d*",
     .forms = "d0 = Mod($c0); d1 = Mod($c1); d1 = Mod($n1)"},
    {"Arg", .kind = BUILTIN_PRELUDE, .returns = "d*",
     .forms = "d0 = Arg($c0); d1 = Arg($c1); d1 = Arg($n1)"},
    {"Conj", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "c0 = Conj($c0); c1 = Conj($c1); d1 = Conj($n1)"},
    {"as.complex", .kind = BUILTIN_PRELUDE, .returns = "c1",
     .forms = "c0 = as.complex($n0); c1 = as.complex($n1)"},
    {"as.raw", .kind = BUILTIN_PRELUDE, .returns = "r1",
     .forms = "r0 = as.raw($count); r1 = as.raw($n1)"},
    {"rawShift", .kind = BUILTIN_DELEGATED, .returns = "r*", .forms = "r1 = rawShift($r1, 1)"},
    {"rawToBits", .kind = BUILTIN_DELEGATED, .returns = "r1", .forms = "r1 = rawToBits($r1)"},
    {"intToBits", .kind = BUILTIN_DELEGATED, .returns = "r1", .forms = "r1 = intToBits($i0)"},
    {"packBits", .kind = BUILTIN_DELEGATED, .forms = "any = packBits(intToBits($i0), \"integer\")"},
};

const BuiltinFamily builtins_complex = {"Complex and raw", rows, sizeof rows / sizeof *rows};
