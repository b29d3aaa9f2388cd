/* Sequences, repeats and pieces. */
#include "builtins/builtins.h"

static const Builtin rows[] = {
    {"seq", .kind = BUILTIN_PRELUDE, .returns = "n1",
     .forms = "i1 = seq($count); i1 = seq($count, $count); i1 = seq($count, 9L, by = 2L); "
              "d1 = seq($prob, $count, by = 0.25); d1 = seq($d0, $d0, length.out = $count); "
              "d1 = seq($d0, by = $d0, length.out = $count); i1 = seq(along.with = $n1)"},
    {"seq.int", .kind = BUILTIN_PRELUDE, .returns = "n1",
     .forms = "i1 = seq.int($count, $count); i1 = seq.int(9L, $count, by = -2L); "
              "d1 = seq.int($prob, $count, by = 0.25); "
              "d1 = seq.int($d0, $d0, length.out = $count); "
              "d1 = seq.int(to = $d0, length.out = $count)"},
    {"sequence", .kind = BUILTIN_PRELUDE, .returns = "i1",
     .forms = "i1 = sequence(c($count, $count))"},
    {"rep", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = rep($d0, $count); d1 = rep($d1, times = $count); "
              "i1 = rep($i1, each = $count); s1 = rep($s1, length.out = $count); "
              "d1 = rep(c($d0, $d0), c($count, $count)); "
              "l1 = rep($l1, times = $count, each = $count)"},
    {"rep_len", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = rep_len($d1, $count); i1 = rep_len($i0, $count)"},
    {"rep.int", .kind = BUILTIN_PRELUDE, .returns = "t1",
     .forms = "d1 = rep.int($d1, $count); i1 = rep.int(c($i0, $i0), c($count, $count))"},
    {"rev", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t1",
     .forms = "d1 = rev($d1); s1 = rev($s1); i1 = rev($i2)"},
    {"head", "utils", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = head($d1, $count); i1 = head($i1, -$count); d2 = head($d2, $count)"},
    {"tail", "utils", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = tail($d1, $count); i1 = tail($i1, -$count); d2 = tail($d2, $count)"},
    {"append", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_TAKES_NULL, .returns = "t1",
     .forms = "d1 = append($d1, $n1); i1 = append($i1, $i0, after = $count)"},
    {"replace", .kind = BUILTIN_PRELUDE, .returns = "t*",
     .forms = "d1 = replace($d1, $count, $d0); d1 = replace($d1, $l1, $n0)"},
    {"pretty", .kind = BUILTIN_DELEGATED, .returns = "n1",
     .forms = "d1 = pretty(c($prob, $count))"},
};

const BuiltinFamily builtins_sequences = {"Sequences, repeats and pieces", rows,
                                          sizeof rows / sizeof *rows};
