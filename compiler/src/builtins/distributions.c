/* Densities, distribution functions and quantile functions. */
#include "builtins/builtins.h"

#define STATS(name, calls)                                                                         \
    { name, "stats", BUILTIN_PRELUDE, .returns = "d*", .forms = (calls) }

static const Builtin rows[] = {
    STATS("dbeta", "d1 = dbeta($d1, $positive, $positive); d0 = dbeta($d0, $positive, $positive, "
                   "ncp = $positive, log = $flag)"),
    STATS("pbeta", "d1 = pbeta($d1, $positive, $positive); d0 = pbeta($d0, $positive, $positive, "
                   "ncp = $positive, lower.tail = $flag)"),
    STATS("qbeta", "d1 = qbeta($d1, $positive, $positive); d0 = qbeta($prob, $positive, $positive, "
                   "ncp = $positive, lower.tail = $flag)"),
    STATS("dbinom",
          "d1 = dbinom($i1, $count, $prob); d0 = dbinom($count, $count, $prob, log = $flag)"),
    STATS("pbinom",
          "d1 = pbinom($i1, $count, $prob); d0 = pbinom($d0, $count, $prob, lower.tail = $flag)"),
    STATS("qbinom",
          "d1 = qbinom($d1, $count, $prob); d0 = qbinom($prob, $count, $prob, lower.tail = $flag)"),
    STATS("dcauchy",
          "d1 = dcauchy($d1, $d0, $positive); d0 = dcauchy($d0, $d0, $positive, log = $flag)"),
    STATS(
        "pcauchy",
        "d1 = pcauchy($d1, $d0, $positive); d0 = pcauchy($d0, $d0, $positive, lower.tail = $flag)"),
    STATS("qcauchy", "d1 = qcauchy($d1, $d0, $positive); d0 = qcauchy($prob, $d0, $positive, "
                     "lower.tail = $flag)"),
    STATS("dchisq",
          "d1 = dchisq($d1, $positive); d0 = dchisq($d0, $positive, ncp = $positive, log = $flag)"),
    STATS("pchisq", "d1 = pchisq($d1, $positive); d0 = pchisq($d0, $positive, ncp = $positive, "
                    "lower.tail = $flag)"),
    STATS("qchisq", "d1 = qchisq($d1, $positive); d0 = qchisq($prob, $positive, ncp = $positive, "
                    "lower.tail = $flag)"),
    STATS("dexp", "d1 = dexp($d1, $positive); d0 = dexp($d0, $positive, log = $flag)"),
    STATS("pexp", "d1 = pexp($d1, $positive); d0 = pexp($d0, $positive, lower.tail = $flag)"),
    STATS("qexp", "d1 = qexp($d1, $positive); d0 = qexp($prob, $positive, lower.tail = $flag)"),
    STATS("df", "d1 = df($d1, $positive, $positive); d0 = df($d0, $positive, $positive, ncp = "
                "$positive, log = $flag)"),
    STATS("pf", "d1 = pf($d1, $positive, $positive); d0 = pf($d0, $positive, $positive, ncp = "
                "$positive, lower.tail = $flag)"),
    STATS("qf", "d1 = qf($d1, $positive, $positive); d0 = qf($prob, $positive, $positive, ncp = "
                "$positive, lower.tail = $flag)"),
    STATS("dgamma", "d1 = dgamma($d1, $positive, $positive); d0 = dgamma($d0, $positive, scale = "
                    "$positive, log = $flag); d1 = dgamma($n1, $n1)"),
    STATS("pgamma", "d1 = pgamma($d1, $positive, $positive); d0 = pgamma($d0, $positive, scale = "
                    "$positive, lower.tail = $flag); d1 = pgamma($n1, $n1, log.p = $flag)"),
    STATS("qgamma", "d1 = qgamma($d1, $positive, $positive); d0 = qgamma($prob, $positive, scale = "
                    "$positive, lower.tail = $flag); d1 = qgamma($n1, $n1, log.p = $flag)"),
    STATS("dgeom", "d1 = dgeom($i1, $prob); d0 = dgeom($count, $prob, log = $flag)"),
    STATS("pgeom", "d1 = pgeom($i1, $prob); d0 = pgeom($d0, $prob, lower.tail = $flag)"),
    STATS("qgeom", "d1 = qgeom($d1, $prob); d0 = qgeom($prob, $prob, lower.tail = $flag)"),
    STATS("dhyper", "d1 = dhyper($i1, $count, $count, $count); d0 = dhyper($count, $count, $count, "
                    "$count, log = $flag)"),
    STATS("phyper", "d1 = phyper($i1, $count, $count, $count); d0 = phyper($d0, $count, $count, "
                    "$count, lower.tail = $flag)"),
    STATS("qhyper", "d1 = qhyper($d1, $count, $count, $count); d0 = qhyper($prob, $count, $count, "
                    "$count, lower.tail = $flag)"),
    STATS("dlnorm",
          "d1 = dlnorm($d1, $d0, $positive); d0 = dlnorm($d0, $d0, $positive, log = $flag)"),
    STATS("plnorm",
          "d1 = plnorm($d1, $d0, $positive); d0 = plnorm($d0, $d0, $positive, lower.tail = $flag)"),
    STATS(
        "qlnorm",
        "d1 = qlnorm($d1, $d0, $positive); d0 = qlnorm($prob, $d0, $positive, lower.tail = $flag)"),
    STATS("dlogis",
          "d1 = dlogis($d1, $d0, $positive); d0 = dlogis($d0, $d0, $positive, log = $flag)"),
    STATS("plogis",
          "d1 = plogis($d1, $d0, $positive); d0 = plogis($d0, $d0, $positive, lower.tail = $flag)"),
    STATS(
        "qlogis",
        "d1 = qlogis($d1, $d0, $positive); d0 = qlogis($prob, $d0, $positive, lower.tail = $flag)"),
    STATS("dnbinom", "d1 = dnbinom($i1, $count, $prob); d0 = dnbinom($count, $count, mu = "
                     "$positive, log = $flag)"),
    STATS("pnbinom", "d1 = pnbinom($i1, $count, $prob); d0 = pnbinom($d0, $count, mu = $positive, "
                     "lower.tail = $flag)"),
    STATS("qnbinom", "d1 = qnbinom($d1, $count, $prob); d0 = qnbinom($prob, $count, mu = "
                     "$positive, lower.tail = $flag)"),
    STATS("dnorm", "d1 = dnorm($d1, $d0, $positive); d0 = dnorm($d0, $d0, $positive, log = $flag); "
                   "d1 = dnorm($n1, $n1)"),
    STATS("pnorm", "d1 = pnorm($d1, $d0, $positive); d0 = pnorm($d0, $d0, $positive, lower.tail = "
                   "$flag); d1 = pnorm($n1, $n1, log.p = $flag)"),
    STATS("qnorm", "d1 = qnorm($d1, $d0, $positive); d0 = qnorm($prob, $d0, $positive, lower.tail "
                   "= $flag); d1 = qnorm($n1, $n1, log.p = $flag)"),
    STATS("dpois", "d1 = dpois($i1, $positive); d0 = dpois($count, $positive, log = $flag); d1 = "
                   "dpois($n1, $n1)"),
    STATS("ppois", "d1 = ppois($i1, $positive); d0 = ppois($d0, $positive, lower.tail = $flag); d1 "
                   "= ppois($n1, $n1, log.p = $flag)"),
    STATS("qpois", "d1 = qpois($d1, $positive); d0 = qpois($prob, $positive, lower.tail = $flag); "
                   "d1 = qpois($n1, $n1, log.p = $flag)"),
    STATS("dt", "d1 = dt($d1, $positive); d0 = dt($d0, $positive, ncp = $positive, log = $flag)"),
    STATS("pt",
          "d1 = pt($d1, $positive); d0 = pt($d0, $positive, ncp = $positive, lower.tail = $flag)"),
    STATS(
        "qt",
        "d1 = qt($d1, $positive); d0 = qt($prob, $positive, ncp = $positive, lower.tail = $flag)"),
    STATS("dunif", "d1 = dunif($d1, $d0, $d0); d0 = dunif($d0, $d0, $d0, log = $flag)"),
    STATS("punif", "d1 = punif($d1, $d0, $d0); d0 = punif($d0, $d0, $d0, lower.tail = $flag)"),
    STATS("qunif", "d1 = qunif($d1, $d0, $d0); d0 = qunif($prob, $d0, $d0, lower.tail = $flag)"),
    STATS("dweibull", "d1 = dweibull($d1, $positive, $positive); d0 = dweibull($d0, $positive, "
                      "$positive, log = $flag)"),
    STATS("pweibull", "d1 = pweibull($d1, $positive, $positive); d0 = pweibull($d0, $positive, "
                      "$positive, lower.tail = $flag)"),
    STATS("qweibull", "d1 = qweibull($d1, $positive, $positive); d0 = qweibull($prob, $positive, "
                      "$positive, lower.tail = $flag)"),
    STATS("ptukey", "d1 = ptukey($d1, 3, 10); d0 = ptukey($d0, 3, 10, lower.tail = $flag)"),
    STATS("qtukey", "d1 = qtukey($d1, 3, 10); d0 = qtukey($prob, 3, 10, lower.tail = $flag)"),

    {"dmultinom", "stats", .kind = BUILTIN_DELEGATED, .returns = "d0",
     .forms = "d0 = dmultinom(c($count, $count), prob = c($positive, $positive))"},
    {"dsignrank", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = dsignrank($count, 8)"},
    {"psignrank", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = psignrank($count, 8)"},
    {"qsignrank", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = qsignrank($prob, 8)"},
    {"dwilcox", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = dwilcox($count, 4, 5)"},
    {"pwilcox", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = pwilcox($count, 4, 5)"},
    {"qwilcox", "stats", .kind = BUILTIN_DELEGATED, .returns = "d*",
     .forms = "d0 = qwilcox($prob, 4, 5)"},
    {"pbirthday", "stats", .kind = BUILTIN_DELEGATED, .returns = "d0",
     .forms = "d0 = pbirthday($count)"},
    {"qbirthday", "stats", .kind = BUILTIN_DELEGATED, .returns = "d0",
     .forms = "d0 = qbirthday($prob)"},
    {"ppoints", "stats", .kind = BUILTIN_DELEGATED, .returns = "d1",
     .forms = "d1 = ppoints($count)"},
};

const BuiltinFamily builtins_distributions = {"Distributions", rows, sizeof rows / sizeof *rows};
