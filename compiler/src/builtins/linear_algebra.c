/* Matrix products, solvers and decompositions. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"%*%", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d2 = $d2 %*% $d2; d2 = $n2 %*% $n1; d2 = $d1 %*% $d2; d2 = $d1 %*% $d1; "
              "d2 = $square %*% $square"},
    {"crossprod", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d2 = crossprod($d2); d2 = crossprod($n1); d2 = crossprod($d2, $d2); "
              "d2 = crossprod($d2, $d1); d2 = crossprod($d1, $d2); d2 = crossprod($d1, $d1)"},
    {"tcrossprod", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d2 = tcrossprod($d2); d2 = tcrossprod($n1); d2 = tcrossprod($d2, $d2); "
              "d2 = tcrossprod($d2, $d1); d2 = tcrossprod($d1, $d2); "
              "d2 = tcrossprod($d1, $d1)"},
    {"solve", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d2 = solve($square); d1 = solve($spd, $d1); d2 = solve($square, $d2)"},
    {"det", .kind = BUILTIN_PRELUDE, .returns = "d0", .forms = "d0 = det($square); d0 = det($n2)"},
    {"chol", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d2 = chol($spd); d2 = chol($square)"},
    {"chol2inv", .kind = BUILTIN_PRELUDE, .returns = "d2", .forms = "d2 = chol2inv($square)"},
    {"backsolve", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d1 = backsolve($square, $d1); d2 = backsolve($spd, $d2, transpose = $flag)"},
    {"forwardsolve", .kind = BUILTIN_PRELUDE, .returns = "d2",
     .forms = "d1 = forwardsolve($square, $d1); "
              "d2 = forwardsolve($spd, $d2, upper.tri = $flag)"},
    {"determinant", .kind = BUILTIN_DELEGATED, .returns = "any{modulus:d0,sign:i0}",
     .forms = "d0 = as.double(determinant($square)$modulus)"},
    {"qr", .kind = BUILTIN_DELEGATED, .returns = "any{rank:i0}", .forms = "i0 = qr($square)$rank"},
    {"qr.solve", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d1 = qr.solve($spd, $d1)"},
    {"qr.coef", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d1 = qr.coef(qr($spd), $d1)"},
    {"qr.fitted", .kind = BUILTIN_DELEGATED, .returns = "d2",
     .forms = "d1 = qr.fitted(qr($spd), $d1)"},
    {"qr.resid", .kind = BUILTIN_DELEGATED, .returns = "d2",
     .forms = "d1 = qr.resid(qr($spd), $d1)"},
    {"qr.qy", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d1 = qr.qy(qr($spd), $d1)"},
    {"qr.qty", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d1 = qr.qty(qr($spd), $d1)"},
    {"qr.Q", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d2 = qr.Q(qr($spd))"},
    {"qr.R", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d2 = qr.R(qr($spd))"},
    {"svd", .kind = BUILTIN_DELEGATED, .returns = "any{d:d1,u:d2,v:d2}",
     .forms = "d1 = svd($d2)$d; d2 = svd($spd)$u"},
    {"eigen", .kind = BUILTIN_PRELUDE, .forms = "d1 = eigen($spd, symmetric = TRUE)$values"},
    {"norm", .kind = BUILTIN_PRELUDE, .returns = "d0",
     .forms = "d0 = norm($d2); d0 = norm($d2, \"F\")"},
    {"rcond", .kind = BUILTIN_DELEGATED, .returns = "d0", .forms = "d0 = rcond($spd)"},
    {"kappa", .kind = BUILTIN_DELEGATED, .returns = "d0", .forms = "d0 = kappa($spd)"},
    {"isSymmetric", .kind = BUILTIN_DELEGATED, .returns = "l0",
     .forms = "l0 = isSymmetric($square)"},
    {"kronecker", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_CALLS_BACK, .returns = "d2",
     .forms = "d2 = kronecker($d2, $d2)"},
    {"kronecker", "methods", BUILTIN_DELEGATED, .returns = "d2",
     .forms = "d2 = kronecker($square, diag(2))"},
    {"%x%", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d2 = $d2 %x% $d2"},
    {"polyroot", .kind = BUILTIN_DELEGATED, .returns = "c1",
     .forms = "c1 = polyroot(c($d0, $d0, 1))"},
    {"La.svd", .kind = BUILTIN_DELEGATED, .returns = "any{d:d1,u:d2,vt:d2}",
     .forms = "d1 = La.svd($d2)$d"},
    {"qr.X", .kind = BUILTIN_DELEGATED, .returns = "d2", .forms = "d2 = qr.X(qr($spd))"},
};

const BuiltinFamily builtins_linear_algebra = {"Linear algebra", rows, sizeof rows / sizeof *rows};
