/* Random variates and sampling. */
#include "builtins/builtins.h"

#define STATS_DRAW(name, type, calls)                                                              \
    { name, "stats", BUILTIN_PRELUDE, BUILTIN_DRAWS, .returns = (type), .forms = (calls) }

static const Builtin rows[] = {
    STATS_DRAW("rbeta", "d1",
               "d0 = rbeta(1, $positive, $positive); d1 = rbeta($count, $positive, $positive)"),
    STATS_DRAW("rbinom", "i1", "i0 = rbinom(1, $count, $prob); i1 = rbinom($count, $count, $prob)"),
    STATS_DRAW("rcauchy", "d1",
               "d0 = rcauchy(1, $d0, $positive); d1 = rcauchy($count, $d0, $positive)"),
    STATS_DRAW("rchisq", "d1",
               "d0 = rchisq(1, $positive); d1 = rchisq($count, $positive); d1 = rchisq($count, "
               "$positive, ncp = $positive)"),
    STATS_DRAW("rexp", "d1",
               "d0 = rexp(1, $positive); d1 = rexp($count, $positive); d1 = rexp($count, $n1)"),
    STATS_DRAW("rf", "d1",
               "d0 = rf(1, $positive, $positive); d1 = rf($count, $positive, $positive)"),
    STATS_DRAW("rgamma", "d1",
               "d0 = rgamma(1, $positive, $positive); d1 = rgamma($count, $positive, $positive)"),
    STATS_DRAW("rgeom", "i1", "i0 = rgeom(1, $prob); i1 = rgeom($count, $prob)"),
    STATS_DRAW(
        "rhyper", "i1",
        "i0 = rhyper(1, $count, $count, $count); i1 = rhyper($count, $count, $count, $count)"),
    STATS_DRAW("rlnorm", "d1",
               "d0 = rlnorm(1, $d0, $positive); d1 = rlnorm($count, $d0, $positive)"),
    STATS_DRAW("rlogis", "d1",
               "d0 = rlogis(1, $d0, $positive); d1 = rlogis($count, $d0, $positive)"),
    STATS_DRAW("rnbinom", "i1",
               "i0 = rnbinom(1, $count, $prob); i1 = rnbinom($count, $count, $prob); d1 = "
               "rnbinom($count, $positive, mu = $positive)"),
    STATS_DRAW("rnorm", "d1",
               "d0 = rnorm(1, $d0, $positive); d1 = rnorm($count, $d0, $positive); d1 = "
               "rnorm($count, $n1)"),
    STATS_DRAW(
        "rpois", "i1",
        "i0 = rpois(1, $positive); i1 = rpois($count, $positive); i1 = rpois($count, $prob * 1:3)"),
    STATS_DRAW("rt", "d1", "d0 = rt(1, $positive); d1 = rt($count, $positive)"),
    STATS_DRAW("runif", "d1",
               "d0 = runif(1, $d0, $d0); d1 = runif($count, $d0, $d0); d1 = runif($count, $n1)"),
    STATS_DRAW(
        "rweibull", "d1",
        "d0 = rweibull(1, $positive, $positive); d1 = rweibull($count, $positive, $positive)"),
    STATS_DRAW("rsignrank", "i1", "i1 = rsignrank($count, $count)"),
    STATS_DRAW("rmultinom", "i2", "i2 = rmultinom($count, $count, $d1)"),
    {"rwilcox", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_DRAWS, .returns = "i1",
     .forms = "i1 = rwilcox($count, 4, 5)"},
    {"rWishart", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_DRAWS,
     .forms = "d0 = sum(rWishart(1, 12, $spd))"},
    {"r2dtable", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_DRAWS, .returns = "o1",
     .forms = "o1 = r2dtable(1, c(3, 2), c(3, 2))"},
    {"sample", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_DRAWS, .returns = "t1",
     .forms = "i1 = sample($count); i0 = sample($count + 1L, 1); "
              "d1 = sample(c($d1, 1, 2), $count, replace = $flag); s1 = sample($s1); "
              "i1 = sample(1:3, $count, $flag, c($prob, $prob, $positive))"},
    {"sample.int", .kind = BUILTIN_PRELUDE, .flags = BUILTIN_DRAWS, .returns = "i1",
     .forms = "i1 = sample.int($count); i0 = sample.int($count, 1); "
              "i1 = sample.int($count, $count, $flag); "
              "i1 = sample.int(3, $count, $flag, prob = c($prob, $prob, $positive))"},
    {"set.seed", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_DRAWS | BUILTIN_INVISIBLE,
     .returns = "null", .forms = "null = set.seed($count)"},
    {"jitter", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_DRAWS, .returns = "d*",
     .forms = "d1 = jitter($d1)"},
};

const BuiltinFamily builtins_random = {"Random numbers", rows, sizeof rows / sizeof *rows};
