# Densities, distribution functions and quantile functions: R's own C code, element by element.
# `quiet` marks the C functions that never warn, which may therefore be fused and threaded.

.density <- function(prototype, log, ..., quiet = FALSE) {
  log <- .flag(log)
  .rmath(function(...) {
    if (quiet) .c(prototype, ..., log) else .c_effect(prototype, ..., log)
  }, ..., quiet = quiet)
}

.tail <- function(prototype, lower, log, ..., quiet = FALSE) {
  lower <- .flag(lower)
  log <- .flag(log)
  .rmath(function(...) {
    if (quiet) .c(prototype, ..., lower, log) else .c_effect(prototype, ..., lower, log)
  }, ..., quiet = quiet)
}

# The ordinary range is spelled out so that log(sd) leaves the loop and the rest vectorises.
dnorm <- function(x, mean = 0, sd = 1, log = FALSE) {
  log <- .flag(log)
  .rmath(function(v, centre, spread) {
    z <- (v - centre) / spread
    log_spread <- if (log) .c("double log(double)", spread) else 0
    if (.rarely(is.na(z) || spread <= 0 || spread == Inf || abs(z) >= if (log) 1e150 else 5)) {
      .c("double Rf_dnorm4(double, double, double, int)", v, centre, spread, log)
    } else if (log) {
      -(0x1.d67f1c864beb5p-1 + 0.5 * z * z + log_spread) # log(sqrt(2 pi))
    } else {
      0x1.9884533d43651p-2 * exp(-0.5 * z * z) / spread # 1 over sqrt(2 pi)
    }
  }, x, mean, sd)
}

dbeta <- function(x, shape1, shape2, ncp = 0, log = FALSE) {
  if (missing(ncp)) {
    .density("double Rf_dbeta(double, double, double, int)", log, x, shape1, shape2)
  } else {
    .density("double Rf_dnbeta(double, double, double, double, int)", log, x, shape1, shape2, ncp)
  }
}

pbeta <- function(q, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_pbeta(double, double, double, int, int)", lower.tail, log.p, q, shape1, shape2)
  } else {
    .tail("double Rf_pnbeta(double, double, double, double, int, int)",
          lower.tail, log.p, q, shape1, shape2, ncp)
  }
}

qbeta <- function(p, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_qbeta(double, double, double, int, int)", lower.tail, log.p, p, shape1, shape2)
  } else {
    .tail("double Rf_qnbeta(double, double, double, double, int, int)",
          lower.tail, log.p, p, shape1, shape2, ncp)
  }
}

dbinom <- function(x, size, prob, log = FALSE) {
  .density("double Rf_dbinom(double, double, double, int)", log, x, size, prob)
}

pbinom <- function(q, size, prob, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pbinom(double, double, double, int, int)", lower.tail, log.p, q, size, prob)
}

qbinom <- function(p, size, prob, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qbinom(double, double, double, int, int)", lower.tail, log.p, p, size, prob)
}

dcauchy <- function(x, location = 0, scale = 1, log = FALSE) {
  .density("double Rf_dcauchy(double, double, double, int)", log, x, location, scale, quiet = TRUE)
}

pcauchy <- function(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pcauchy(double, double, double, int, int)",
        lower.tail, log.p, q, location, scale, quiet = TRUE)
}

qcauchy <- function(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qcauchy(double, double, double, int, int)",
        lower.tail, log.p, p, location, scale, quiet = TRUE)
}

dchisq <- function(x, df, ncp = 0, log = FALSE) {
  if (missing(ncp)) {
    .density("double Rf_dchisq(double, double, int)", log, x, df, quiet = TRUE)
  } else {
    .density("double Rf_dnchisq(double, double, double, int)", log, x, df, ncp)
  }
}

pchisq <- function(q, df, ncp = 0, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_pchisq(double, double, int, int)", lower.tail, log.p, q, df)
  } else {
    .tail("double Rf_pnchisq(double, double, double, int, int)", lower.tail, log.p, q, df, ncp)
  }
}

qchisq <- function(p, df, ncp = 0, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_qchisq(double, double, int, int)", lower.tail, log.p, p, df)
  } else {
    .tail("double Rf_qnchisq(double, double, double, int, int)", lower.tail, log.p, p, df, ncp)
  }
}

dexp <- function(x, rate = 1, log = FALSE) {
  .density("double Rf_dexp(double, double, int)", log, x, 1 / rate, quiet = TRUE)
}

pexp <- function(q, rate = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pexp(double, double, int, int)", lower.tail, log.p, q, 1 / rate, quiet = TRUE)
}

qexp <- function(p, rate = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qexp(double, double, int, int)", lower.tail, log.p, p, 1 / rate, quiet = TRUE)
}

df <- function(x, df1, df2, ncp, log = FALSE) {
  if (missing(ncp)) {
    .density("double Rf_df(double, double, double, int)", log, x, df1, df2, quiet = TRUE)
  } else {
    .density("double Rf_dnf(double, double, double, double, int)", log, x, df1, df2, ncp)
  }
}

pf <- function(q, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_pf(double, double, double, int, int)", lower.tail, log.p, q, df1, df2)
  } else {
    .tail("double Rf_pnf(double, double, double, double, int, int)",
          lower.tail, log.p, q, df1, df2, ncp)
  }
}

qf <- function(p, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_qf(double, double, double, int, int)", lower.tail, log.p, p, df1, df2)
  } else {
    .tail("double Rf_qnf(double, double, double, double, int, int)",
          lower.tail, log.p, p, df1, df2, ncp)
  }
}

dgamma <- function(x, shape, rate = 1, scale = 1 / rate, log = FALSE) {
  if (!missing(rate) && !missing(scale)) .decline()
  .density("double Rf_dgamma(double, double, double, int)", log, x, shape, scale, quiet = TRUE)
}

pgamma <- function(q, shape, rate = 1, scale = 1 / rate, lower.tail = TRUE, log.p = FALSE) {
  if (!missing(rate) && !missing(scale)) .decline()
  .tail("double Rf_pgamma(double, double, double, int, int)", lower.tail, log.p, q, shape, scale)
}

qgamma <- function(p, shape, rate = 1, scale = 1 / rate, lower.tail = TRUE, log.p = FALSE) {
  if (!missing(rate) && !missing(scale)) .decline()
  .tail("double Rf_qgamma(double, double, double, int, int)", lower.tail, log.p, p, shape, scale)
}

dgeom <- function(x, prob, log = FALSE) {
  .density("double Rf_dgeom(double, double, int)", log, x, prob)
}

pgeom <- function(q, prob, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pgeom(double, double, int, int)", lower.tail, log.p, q, prob, quiet = TRUE)
}

qgeom <- function(p, prob, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qgeom(double, double, int, int)", lower.tail, log.p, p, prob, quiet = TRUE)
}

dhyper <- function(x, m, n, k, log = FALSE) {
  .density("double Rf_dhyper(double, double, double, double, int)", log, x, m, n, k)
}

phyper <- function(q, m, n, k, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_phyper(double, double, double, double, int, int)", lower.tail, log.p, q, m, n, k)
}

qhyper <- function(p, m, n, k, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qhyper(double, double, double, double, int, int)", lower.tail, log.p, p, m, n, k)
}

dlnorm <- function(x, meanlog = 0, sdlog = 1, log = FALSE) {
  .density("double Rf_dlnorm(double, double, double, int)", log, x, meanlog, sdlog, quiet = TRUE)
}

plnorm <- function(q, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_plnorm(double, double, double, int, int)",
        lower.tail, log.p, q, meanlog, sdlog, quiet = TRUE)
}

qlnorm <- function(p, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qlnorm(double, double, double, int, int)",
        lower.tail, log.p, p, meanlog, sdlog, quiet = TRUE)
}

dlogis <- function(x, location = 0, scale = 1, log = FALSE) {
  .density("double Rf_dlogis(double, double, double, int)", log, x, location, scale, quiet = TRUE)
}

plogis <- function(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_plogis(double, double, double, int, int)",
        lower.tail, log.p, q, location, scale, quiet = TRUE)
}

qlogis <- function(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qlogis(double, double, double, int, int)",
        lower.tail, log.p, p, location, scale, quiet = TRUE)
}

dnbinom <- function(x, size, prob, mu, log = FALSE) {
  if (!missing(prob) && !missing(mu)) .decline()
  if (missing(mu)) {
    .density("double Rf_dnbinom(double, double, double, int)", log, x, size, prob)
  } else {
    .density("double Rf_dnbinom_mu(double, double, double, int)", log, x, size, mu)
  }
}

pnbinom <- function(q, size, prob, mu, lower.tail = TRUE, log.p = FALSE) {
  if (!missing(prob) && !missing(mu)) .decline()
  if (missing(mu)) {
    .tail("double Rf_pnbinom(double, double, double, int, int)", lower.tail, log.p, q, size, prob)
  } else {
    .tail("double Rf_pnbinom_mu(double, double, double, int, int)", lower.tail, log.p, q, size, mu)
  }
}

qnbinom <- function(p, size, prob, mu, lower.tail = TRUE, log.p = FALSE) {
  if (!missing(prob) && !missing(mu)) .decline()
  if (missing(mu)) {
    .tail("double Rf_qnbinom(double, double, double, int, int)", lower.tail, log.p, p, size, prob)
  } else {
    .tail("double Rf_qnbinom_mu(double, double, double, int, int)", lower.tail, log.p, p, size, mu)
  }
}

pnorm <- function(q, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pnorm5(double, double, double, int, int)",
        lower.tail, log.p, q, mean, sd, quiet = TRUE)
}

qnorm <- function(p, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qnorm5(double, double, double, int, int)",
        lower.tail, log.p, p, mean, sd, quiet = TRUE)
}

dpois <- function(x, lambda, log = FALSE) {
  .density("double Rf_dpois(double, double, int)", log, x, lambda)
}

ppois <- function(q, lambda, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_ppois(double, double, int, int)", lower.tail, log.p, q, lambda)
}

qpois <- function(p, lambda, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qpois(double, double, int, int)", lower.tail, log.p, p, lambda)
}

dt <- function(x, df, ncp, log = FALSE) {
  if (missing(ncp)) {
    .density("double Rf_dt(double, double, int)", log, x, df, quiet = TRUE)
  } else {
    .density("double Rf_dnt(double, double, double, int)", log, x, df, ncp)
  }
}

pt <- function(q, df, ncp, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_pt(double, double, int, int)", lower.tail, log.p, q, df)
  } else {
    .tail("double Rf_pnt(double, double, double, int, int)", lower.tail, log.p, q, df, ncp)
  }
}

qt <- function(p, df, ncp, lower.tail = TRUE, log.p = FALSE) {
  if (missing(ncp)) {
    .tail("double Rf_qt(double, double, int, int)", lower.tail, log.p, p, df)
  } else {
    .tail("double Rf_qnt(double, double, double, int, int)", lower.tail, log.p, p, df, ncp)
  }
}

dunif <- function(x, min = 0, max = 1, log = FALSE) {
  .density("double Rf_dunif(double, double, double, int)", log, x, min, max, quiet = TRUE)
}

punif <- function(q, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_punif(double, double, double, int, int)",
        lower.tail, log.p, q, min, max, quiet = TRUE)
}

qunif <- function(p, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qunif(double, double, double, int, int)",
        lower.tail, log.p, p, min, max, quiet = TRUE)
}

dweibull <- function(x, shape, scale = 1, log = FALSE) {
  .density("double Rf_dweibull(double, double, double, int)", log, x, shape, scale, quiet = TRUE)
}

pweibull <- function(q, shape, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_pweibull(double, double, double, int, int)",
        lower.tail, log.p, q, shape, scale, quiet = TRUE)
}

qweibull <- function(p, shape, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qweibull(double, double, double, int, int)",
        lower.tail, log.p, p, shape, scale, quiet = TRUE)
}

ptukey <- function(q, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_ptukey(double, double, double, double, int, int)",
        lower.tail, log.p, q, nranges, nmeans, df)
}

qtukey <- function(p, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE) {
  .tail("double Rf_qtukey(double, double, double, double, int, int)",
        lower.tail, log.p, p, nranges, nmeans, df)
}
