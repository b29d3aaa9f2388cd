# Logarithms, rounding and special functions, and the rules that R applies to every function of
# Rmath: recycling, missing values, the NaN warning, and whose attributes the result takes.

.need_numbers <- function(...) {
  for (operand in list(...)) if (!.is_number(operand)) .decline()
}

# The result takes after the first operand that is as long; when empty, after `x` at most.
.dressed_like_longest <- function(values, x, ...) {
  plain <- TRUE
  scalars <- TRUE
  for (operand in list(...)) {
    plain <- plain && .rank(operand) <= 1L && !.attributed(operand)
    scalars <- scalars && .rank(operand) == 0L
  }
  if (plain && .rank(x) <= 1L && !.attributed(x)) return(values)
  n <- length(values)
  if (...length() > 1L && .r_version < 40400L && .rarely(length(x) == 0L)) {
    if (.attributed(x) || is.matrix(x)) .replay("an empty operand has attributes")
  }
  if (scalars || length(x) == n) return(.dressed_like(values, x))
  result <- values
  settled <- n == 0L
  for (operand in list(...)) {
    if (!settled && length(operand) == n) {
      result <- .dressed_like(values, operand)
      settled <- TRUE
    }
  }
  result
}

.any_missing <- function(...) {
  found <- FALSE
  for (v in list(...)) found <- found | is.na(v)
  found
}

.rmath_element <- function(f, quiet, ...) {
  if (.rarely(.any_missing(...))) {
    result <- NaN
    for (v in list(...)) if (is.na(v) && !is.nan(v)) result <- NA_real_
  } else {
    result <- f(...)
    if (quiet && .rarely(is.na(result))) .warn("sqrt(-1)")
  }
  result
}

# Applies `f`, a function of two to four doubles, to each element of the recycled operands. Unless
# it is `quiet`, `f` may warn itself, and the warning for NaN has to wait until the end.
.rmath <- function(f, ..., quiet = TRUE) {
  .need_numbers(...)
  one <- function(...) .rmath_element(f, quiet, ...)
  values <- if (...length() == 2L) {
    .map(function(u, v) one(as.double(u), as.double(v)), ...)
  } else if (...length() == 3L) {
    .map(function(u, v, w) one(as.double(u), as.double(v), as.double(w)), ...)
  } else {
    .map(function(u, v, w, z) one(as.double(u), as.double(v), as.double(w), as.double(z)), ...)
  }
  if (!quiet && .rarely(anyNA(values))) {
    if (any(.map(function(y, ...) is.na(y) && !.any_missing(...), values, ...))) .warn("sqrt(-1)")
  }
  .dressed_like_longest(values, ...)
}

# The same for a C function.
.rmath_c <- function(prototype, ..., quiet = FALSE) {
  .rmath(function(...) if (quiet) .c(prototype, ...) else .c_effect(prototype, ...), ...,
         quiet = quiet)
}

.log_or_nan <- function(v) if (v >= 0) .c("double log(double)", v) else NaN

log <- function(x, base) {
  if (.storage(x) == "complex") return(if (missing(base)) .complex_log(x) else .delegate("c1"))
  .need_numbers(x)
  if (missing(base)) return(.log(x))
  if (.rarely(length(base) == 0L)) .replay("the base of a logarithm is empty")
  .rmath(function(v, b) {
    if (b == 10) {
      if (v >= 0) .c("double log10(double)", v) else NaN
    } else if (b == 2) {
      if (v >= 0) .c("double log2(double)", v) else NaN
    } else {
      .log_or_nan(v) / .log_or_nan(b)
    }
  }, x, base)
}

logb <- function(x, base) if (missing(base)) log(x) else log(x, base)

round <- function(x, digits = 0) {
  if (.storage(x) == "complex") return(.delegate("c*"))
  .need_numbers(x, digits)
  if (.rank(digits) == 0L && .is_constant(digits) && !is.na(digits) && digits == 0) {
    if (.storage(x) != "double") return(.dressed_like(as.double(x), x))
    return(.dressed_like(.map(function(v) .c("double nearbyint(double)", v), x), x))
  }
  if (.rarely(length(digits) == 0L)) .delegate_failure()
  .rmath_c("double Rf_fround(double, double)", x, digits, quiet = TRUE)
}

signif <- function(x, digits = 6) {
  if (.rarely(length(digits) == 0L)) .delegate_failure()
  .rmath_c("double Rf_fprec(double, double)", x, digits, quiet = TRUE)
}

atan2 <- function(y, x) .rmath_c("double atan2(double, double)", y, x, quiet = TRUE)

beta <- function(a, b) .rmath_c("double Rf_beta(double, double)", a, b)
lbeta <- function(a, b) .rmath_c("double Rf_lbeta(double, double)", a, b)
choose <- function(n, k) .rmath_c("double Rf_choose(double, double)", n, k)
lchoose <- function(n, k) .rmath_c("double Rf_lchoose(double, double)", n, k)
psigamma <- function(x, deriv = 0L) .rmath_c("double Rf_psigamma(double, double)", x, deriv)

factorial <- function(x) gamma(x + 1)
lfactorial <- function(x) lgamma(x + 1)

.bessel <- function(kind, x, nu, scaled) {
  if (.rank(scaled) != 0L || .storage(scaled) != "logical" || .attributed(scaled)) .decline()
  exponent <- 1 + .flag(scaled)
  f <- function(v, order, ...) {
    .c_effect("double tq_bessel(int, double, double, double)", kind, v, order, exponent)
  }
  if (kind <= 2L) .rmath(f, x, nu, exponent, quiet = FALSE) else .rmath(f, x, nu, quiet = FALSE)
}

besselI <- function(x, nu, expon.scaled = FALSE) .bessel(1L, x, nu, expon.scaled)
besselK <- function(x, nu, expon.scaled = FALSE) .bessel(2L, x, nu, expon.scaled)
besselJ <- function(x, nu) .bessel(3L, x, nu, FALSE)
besselY <- function(x, nu) .bessel(4L, x, nu, FALSE)
