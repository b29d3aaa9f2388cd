/* Bit operations. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"bitwAnd", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = bitwAnd($i1, $i1); i0 = bitwAnd($d0, $i0)"},
    {"bitwOr", .kind = BUILTIN_PRELUDE, .returns = "i1", .forms = "i1 = bitwOr($i1, $i0)"},
    {"bitwXor", .kind = BUILTIN_PRELUDE, .returns = "i1", .forms = "i1 = bitwXor($i1, $i0)"},
    {"bitwNot", .kind = BUILTIN_PRELUDE, .returns = "i1", .forms = "i1 = bitwNot($i1)"},
    {"bitwShiftL", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = bitwShiftL($i1, $count); i0 = bitwShiftL($i0, $i0)"},
    {"bitwShiftR", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = bitwShiftR($i1, $count); i0 = bitwShiftR($i0, $i0)"},
};

const BuiltinFamily builtins_bits = {"Bit operations", rows, sizeof rows / sizeof *rows};
