/* Optimisation, roots, quadrature and interpolation. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"optimize", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK,
     .forms = "d0 = optimize(function(u, m) (u - m)^2, c(-2, 2), m = $prob)$minimum; "
              "d0 = optimize(sin, c(0, $positive), maximum = TRUE)$objective"},
    {"optimise", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK,
     .forms = "d0 = optimise(cos, c(0, $positive))$minimum"},
    {"uniroot", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK,
     .forms = "d0 = uniroot(function(u, m) u^3 - m, c(-1, 2), m = $prob)$root"},
    {"approx", "stats", BUILTIN_PRELUDE, .returns = "{x:d1,y:d1}",
     .forms = "d1 = approx(1:3, c($d0, $d0, $d0), $d1)$y; d0 = approx($d1, $d1, $d0, rule = 2)$y"},
    {"integrate", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK,
     .returns = "any{value:d0,abs.error:d0}", .forms = "d0 = integrate(cos, 0, $prob)$value"},
    {"optim", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK,
     .returns = "any{par:d1,value:d0,convergence:i0,hessian:d2}",
     .forms =
         "d1 = optim(c($prob, $prob), function(u) sum((u - 1)^2))$par; "
         "d2 = optim($d1, function(u) sum(cosh(u)), method = \"BFGS\", hessian = TRUE)$hessian"},
    {"nlm", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK, .returns = "any{minimum:d0,estimate:d1}",
     .forms = "d0 = nlm(cosh, $prob)$minimum"},
    {"nlminb", "stats", BUILTIN_PRELUDE, BUILTIN_CALLS_BACK, .returns = "any{par:d1,objective:d0}",
     .forms = "d0 = nlminb($prob, cosh)$par"},
    {"approxfun", "stats", .kind = BUILTIN_DELEGATED, .returns = "anyfunction",
     .forms = "d1 = approxfun(1:3, c($prob, $prob, $prob))($d1)"},
    {"splinefun", "stats", .kind = BUILTIN_DELEGATED, .returns = "anyfunction",
     .forms = "d0 = splinefun(1:3, c($prob, $prob, $prob))($prob)"},
    {"stepfun", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .returns = "anyfunction", .forms = "d0 = stepfun(1:2, c($prob, $prob, $prob))($d0)"},
    {"optimHess", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_CALLS_BACK, .returns = "d2",
     .forms = "d2 = optimHess($prob, function(u) u^4)"},
    {"constrOptim", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_CALLS_BACK,
     .forms =
         "d0 = constrOptim(c(1, 1), function(u) sum(u^2), NULL, diag(2), c(0, $prob / 2))$value"},
};

const BuiltinFamily builtins_solvers = {"Solvers", rows, sizeof rows / sizeof *rows};
