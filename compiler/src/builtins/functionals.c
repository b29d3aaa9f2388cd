/* The apply family. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"lapply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY,
     .returns = "o1", .forms = "o1 = lapply($d1, function(v) v * 2)"},
    {"sapply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY,
     .forms = "d1 = sapply($d1, function(v) v + 1); d2 = sapply($n1, function(v) c(v, 0.5)); "
              "d1 = sapply($d1, max, $d0)"},
    {"vapply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY,
     .forms = "d1 = vapply($n1, function(v) v * 2, numeric(1)); "
              "i2 = vapply($i1, function(v) c(v, 1L), integer(2))"},
    {"mapply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY,
     .forms = "d1 = mapply(function(a, b) a - b, $d1, $d0)"},
    {"Map", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY, .returns = "o1",
     .forms = "o1 = Map(function(a, b) a + b, $d1, $d0)"},
    {"apply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY | BUILTIN_CALLS_BACK,
     .forms = "d1 = apply($d2, 1, sum); i1 = apply($i2, 2, max); d2 = apply($d2, 2, cumsum); "
              "d2 = apply($d2, c(1, 2), function(v) v + 1)"},
    {"replicate", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_LAZY,
     .forms = "d1 = replicate($count, $d0 + 1)"},
    {"Reduce", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY,
     .forms = "d0 = Reduce(`+`, $d1, 0); "
              "d1 = Reduce(function(a, b) a - b, $d1, accumulate = TRUE, right = $flag)"},
    {"Filter", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY,
     .forms = "d1 = Filter(function(v) v > 0, $d1)"},
    {"Position", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY,
     .forms = "i0 = Position(is.na, $d1, right = $flag)"},
    {"Find", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY,
     .forms = "d0 = Find(is.finite, $d1, nomatch = 0)"},
    {"Negate", .kind = BUILTIN_PRELUDE, .forms = "l1 = Negate(is.na)($d1)"},
    {"match.fun", .kind = BUILTIN_PRELUDE, .forms = "d0 = match.fun(\"sum\")($d1)"},
    {"Vectorize", .kind = BUILTIN_PRELUDE, .returns = "anyfunction",
     .forms = "d1 = Vectorize(function(a, b) max(a, b))($d1, $d0)"},
    {"rapply", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_CALLS_BACK,
     .forms = "d1 = rapply(list($d0, list($d1)), function(v) v * 2)"},
    {"simplify2array", .kind = BUILTIN_DELEGATED, .forms = "d1 = simplify2array(list($d0, $d0))"},
    {"local", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_LAZY | BUILTIN_READS_CODE,
     .forms = "d0 = local($d0 + 1)"},
    {"tryCatch", .kind = BUILTIN_CORE,
     .forms = "d0 = tryCatch(sqrt($d0), warning = function(w) 0)"},
    {"try", .kind = BUILTIN_CORE,
     .forms = "l0 = inherits(try(chol($square), TRUE), \"try-error\")"},
    {"withCallingHandlers", .kind = BUILTIN_CORE,
     .forms = "d0 = withCallingHandlers(sqrt($d0), "
              "warning = function(w) invokeRestart(\"muffleWarning\"))"},
    {"suppressWarnings", .kind = BUILTIN_CORE, .forms = "d1 = suppressWarnings(log($d1))"},
    {"suppressMessages", .kind = BUILTIN_CORE, .forms = "d1 = suppressMessages($d1)"},
    {"simpleError", .kind = BUILTIN_DELEGATED, .forms = "s0 = simpleError($s0)$message"},
    {"simpleWarning", .kind = BUILTIN_DELEGATED, .forms = "s0 = simpleWarning($s0)$message"},
    {"errorCondition", .kind = BUILTIN_DELEGATED, .forms = "s0 = errorCondition($s0)$message"},
    {"conditionMessage", .kind = BUILTIN_DELEGATED, .returns = "s0",
     .forms = "s0 = tryCatch(typeof(numeric($i0 %% 3L - 1L)), error = conditionMessage)"},
};

const BuiltinFamily builtins_functionals = {"The apply family", rows, sizeof rows / sizeof *rows};
