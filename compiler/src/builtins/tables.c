/* Factors, tables and data frames. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"factor", .kind = BUILTIN_DELEGATED, .forms = "i1 = as.integer(factor($i1))"},
    {"as.factor", .kind = BUILTIN_DELEGATED, .forms = "i1 = as.integer(as.factor($s1))"},
    {"ordered", .kind = BUILTIN_DELEGATED, .forms = "i1 = as.integer(ordered($i1))"},
    {"levels", .kind = BUILTIN_DELEGATED, .returns = "s1", .forms = "s1 = levels(factor($i1))"},
    {"levels<-", .kind = BUILTIN_DELEGATED,
     .forms = "s1 = levels(`levels<-`(factor(1:2), c(\"a\", \"b\")))"},
    {"nlevels", .kind = BUILTIN_DELEGATED, .returns = "i0", .forms = "i0 = nlevels(factor($i1))"},
    {"droplevels", .kind = BUILTIN_DELEGATED, .forms = "i0 = nlevels(droplevels(factor($i1)[1]))"},
    {"interaction", .kind = BUILTIN_DELEGATED,
     .forms = "i1 = as.integer(interaction(c($l0, $l0), c(\"a\", \"b\")))"},
    {"gl", .kind = BUILTIN_DELEGATED, .forms = "i1 = as.integer(gl(2, $count))"},
    {"cut", .kind = BUILTIN_DELEGATED,
     .forms = "i1 = cut($d1, c(-1, 0, 1), labels = FALSE); "
              "i1 = as.integer(cut($d1, c(-1, 0, 1)))"},
    {"table", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "i1 = as.vector(table($i1))"},
    {"as.table", .kind = BUILTIN_DELEGATED, .forms = "d1 = as.vector(as.table($d2))"},
    {"split", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY, .returns = "o1",
     .forms = "o1 = split($d1, c(1L, 2L))"},
    {"unsplit", .kind = BUILTIN_DELEGATED, .returns = "n1",
     .forms = "d1 = unsplit(list($d0, $d0), c(1L, 2L))"},
    {"tapply", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_ANY,
     .forms = "d1 = as.vector(tapply(c($d0, $d0, $d0), c(1L, 2L, 1L), sum))"},
    {"data.frame", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d1 = data.frame(a = $d1, b = $i0)$a"},
    {"as.data.frame", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "i0 = nrow(as.data.frame($d2))"},
    {"expand.grid", .kind = BUILTIN_DELEGATED, .forms = "i1 = expand.grid(a = $i1, b = 1:2)$a"},
    {"merge", .kind = BUILTIN_DELEGATED,
     .forms = "i0 = nrow(merge(data.frame(a = $i1), data.frame(a = 1:2)))"},
    {"row.names", .kind = BUILTIN_DELEGATED, .returns = "s1",
     .forms = "s1 = row.names(data.frame(a = $d1))"},
    {"row.names<-", .kind = BUILTIN_DELEGATED, .forms = "d2 = `row.names<-`($d2, NULL)"},
};

const BuiltinFamily builtins_tables = {"Factors, tables and data frames", rows,
                                       sizeof rows / sizeof *rows};
