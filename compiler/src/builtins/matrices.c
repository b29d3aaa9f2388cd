/* Matrices and arrays. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"rowSums", .kind = BUILTIN_PRELUDE, .returns = "d1",
     .forms = "d1 = rowSums($n2); d1 = rowSums($d2, na.rm = $flag)"},
    {"colSums", .kind = BUILTIN_PRELUDE, .returns = "d1",
     .forms = "d1 = colSums($n2); d1 = colSums($d2, na.rm = $flag)"},
    {"rowMeans", .kind = BUILTIN_PRELUDE, .returns = "d1",
     .forms = "d1 = rowMeans($n2); d1 = rowMeans($d2, na.rm = $flag)"},
    {"colMeans", .kind = BUILTIN_PRELUDE, .returns = "d1",
     .forms = "d1 = colMeans($n2); d1 = colMeans($d2, na.rm = $flag)"},
    {"sweep", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY, .returns = "n*",
     .forms = "d2 = sweep($d2, 2, $d1); d2 = sweep($d2, 1, $d0, \"/\")"},
    {"outer", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY, .returns = "n2",
     .forms = "d2 = outer($n1, $n1); d2 = outer($d1, $n1, \"+\"); "
              "l2 = outer($i1, $i1, function(a, b) a < b)"},
    {"%o%", .kind = BUILTIN_PRELUDE, .returns = "d2", .forms = "d2 = $n1 %o% $n1"},
    {"t", .kind = BUILTIN_PRELUDE, .returns = "t2", .forms = "d2 = t($d2); i2 = t($i1)"},
    {"aperm", .kind = BUILTIN_PRELUDE,
     .forms = "d2 = aperm($d2); d1 = as.vector(aperm(array($d1, c(2, 3, 2)), c(2, 3, 1)))"},
    {"diag", .kind = BUILTIN_PRELUDE,
     .forms = "d2 = diag($count); d2 = diag($d1); d1 = diag($d2); i2 = diag($i0, $count); "
              "d2 = diag($d1, $count, $count)"},
    {"diag<-", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d2 = `diag<-`($d2, $n0); d2 = `diag<-`($d2, $d1)"},
    {"row", .kind = BUILTIN_PRELUDE, .returns = "i2", .forms = "i2 = row($n2)"},
    {"col", .kind = BUILTIN_PRELUDE, .returns = "i2", .forms = "i2 = col($n2)"},
    {"upper.tri", .kind = BUILTIN_PRELUDE, .returns = "l2",
     .forms = "l2 = upper.tri($n2, diag = $flag)"},
    {"lower.tri", .kind = BUILTIN_PRELUDE, .returns = "l2",
     .forms = "l2 = lower.tri($n2, diag = $flag)"},
    {"max.col", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_DRAWS, .returns = "i1",
     .forms = "i1 = max.col($d2, \"first\"); i1 = max.col($i2, ties.method = \"last\"); "
              "i1 = max.col($d2)"},
    {"cbind", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_READS_CODE,
     .returns = "n2",
     .forms = "d2 = cbind($d1, $n1); d2 = cbind($d2, $n0); i2 = cbind(a = $i1, b = $i0); "
              "d2 = cbind($d2, $d2); d2 = cbind(NULL, $d1)"},
    {"rbind", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL | BUILTIN_READS_CODE,
     .returns = "n2",
     .forms = "d2 = rbind($d1, $n1); d2 = rbind($d2, $n0); i2 = rbind(a = $i1, b = $i0); "
              "d2 = rbind($d2, $d2); d2 = rbind(NULL, $d1)"},
    {"arrayInd", .kind = BUILTIN_DELEGATED, .returns = "i2",
     .forms = "i2 = arrayInd($count, c(3L, 4L))"},
    {"slice.index", .kind = BUILTIN_DELEGATED, .forms = "i2 = slice.index($d2, 1)"},
    {"proportions", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d1 = proportions($d1); d2 = proportions($d2, 1)"},
    {"prop.table", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d1 = prop.table($d1); d2 = prop.table($d2, 2)"},
    {"marginSums", .kind = BUILTIN_DELEGATED, .forms = "d0 = marginSums($d2)"},
    {"asplit", .kind = BUILTIN_DELEGATED, .forms = "i0 = length(asplit($d2, 1))"},
    {"data.matrix", .kind = BUILTIN_DELEGATED, .returns = "n2", .forms = "d2 = data.matrix($d2)"},
};

const BuiltinFamily builtins_matrices = {"Matrices and arrays", rows, sizeof rows / sizeof *rows};
