# Random variates and sampling, on R's own stream.

.is_one <- function(n) .rank(n) == 0L && .is_constant(n) && !is.na(n) && n == 1

.recycled_at <- function(x, i) {
  .at(x, if (.rank(x) == 0L) 1L else if (i <= length(x)) i else (i - 1L) %% length(x) + 1L)
}

.variate <- function(prototype, i, a, b, c) {
  element <- function(parameter) as.double(.recycled_at(parameter, i))
  if (missing(b)) return(.c_draw(prototype, element(a)))
  if (missing(c)) return(.c_draw(prototype, element(a), element(b)))
  .c_draw(prototype, element(a), element(b), element(c))
}

.draw_count <- function(n) {
  if (length(n) != 1L) return(length(n))
  count <- .at(n, 1L)
  if (.rarely(is.na(count) || count < 0)) .fail("stats::runif(-1)")
  if (.rarely(count > 2147483647)) .replay("too many random numbers")
  as.integer(count)
}

# Draws `n` doubles and passes each through `finish`.
.draw <- function(prototype, n, ..., finish = function(v) v) {
  .need_numbers(n, ...)
  empty <- FALSE
  for (parameter in list(...)) empty <- empty || length(parameter) == 0L
  one <- function(i) finish(if (.rarely(empty)) NA_real_ else .variate(prototype, i, ...))
  values <- if (.is_one(n)) one(1L) else .generate(.draw_count(n), one)
  if (.rarely(anyNA(values))) {
    # R warns before it saves the random state, so a handler that exits undoes this call's draws.
    invalid <- empty
    for (parameter in list(...)) invalid <- invalid || !any(parameter >= 0, na.rm = TRUE)
    if (!invalid || !all(is.na(values))) .replay("random numbers were drawn before an NA")
    .warn("stats::runif(1, numeric())")
  }
  values
}

# Counts are integers, unless one of them is too large.
.draw_counts <- function(prototype, n, ...) {
  if (.widened()) {
    counts <- .draw(prototype, n, ...)
    if (!any(counts > 2147483647, na.rm = TRUE)) return(as.integer(counts))
    if (anyNA(counts)) .replay("huge and missing random counts")
    return(counts)
  }
  .draw(prototype, n, ..., finish = function(v) {
    if (.rarely(!is.na(v) && v > 2147483647)) .guess_failed("a random count exceeds the integers")
    as.integer(v)
  })
}

rbeta <- function(n, shape1, shape2) .draw("double Rf_rbeta(double, double)", n, shape1, shape2)

rbinom <- function(n, size, prob) .draw_counts("double Rf_rbinom(double, double)", n, size, prob)

rcauchy <- function(n, location = 0, scale = 1) {
  .draw("double Rf_rcauchy(double, double)", n, location, scale)
}

rchisq <- function(n, df, ncp = 0) {
  if (missing(ncp)) {
    .draw("double Rf_rchisq(double)", n, df)
  } else {
    .draw("double Rf_rnchisq(double, double)", n, df, ncp)
  }
}

rexp <- function(n, rate = 1) .draw("double Rf_rexp(double)", n, 1 / rate)

rf <- function(n, df1, df2) .draw("double Rf_rf(double, double)", n, df1, df2)

rgamma <- function(n, shape, rate = 1, scale = 1 / rate) {
  if (!missing(rate) && !missing(scale)) .decline()
  .draw("double Rf_rgamma(double, double)", n, shape, scale)
}

rgeom <- function(n, prob) .draw_counts("double Rf_rgeom(double)", n, prob)

rhyper <- function(nn, m, n, k) {
  .draw_counts("double Rf_rhyper(double, double, double)", nn, m, n, k)
}

rlnorm <- function(n, meanlog = 0, sdlog = 1) {
  .draw("double Rf_rlnorm(double, double)", n, meanlog, sdlog)
}

rlogis <- function(n, location = 0, scale = 1) {
  .draw("double Rf_rlogis(double, double)", n, location, scale)
}

rnbinom <- function(n, size, prob, mu) {
  if (!missing(prob) && !missing(mu)) .decline()
  if (missing(mu)) {
    .draw_counts("double Rf_rnbinom(double, double)", n, size, prob)
  } else {
    .draw("double Rf_rnbinom_mu(double, double)", n, size, mu)
  }
}

rnorm <- function(n, mean = 0, sd = 1) .draw("double Rf_rnorm(double, double)", n, mean, sd)

rpois <- function(n, lambda) .draw_counts("double Rf_rpois(double)", n, lambda)

rt <- function(n, df) .draw("double Rf_rt(double)", n, df)

runif <- function(n, min = 0, max = 1) .draw("double Rf_runif(double, double)", n, min, max)

rweibull <- function(n, shape, scale = 1) {
  .draw("double Rf_rweibull(double, double)", n, shape, scale)
}

rsignrank <- function(nn, n) .draw_counts("double Rf_rsignrank(double)", nn, n)

rmultinom <- function(n, size, prob) {
  .need_numbers(n, size, prob)
  if (.rank(n) != 0L || .rank(size) != 0L || .rank(prob) > 1L) .decline()
  if (.rarely(is.na(n) || is.na(size) || n < 0 || size < 0 || n >= 2^31 || size >= 2^31)) {
    .delegate_failure()
  }
  times <- as.integer(n)
  weights <- as.double(prob)
  counts <- .like(0L, as.double(times) * length(prob))
  drawn <- .c_draw("int tq_multinomial(int *, int, int, double *, int)",
                   counts, times, as.integer(size), weights, length(prob))
  if (.rarely(drawn == 0L)) .delegate_failure()
  counts <- .with_dim(counts, length(prob), times)
  if (is.null(names(prob))) counts else .with_dimnames(counts, list(names(prob), NULL))
}

# `size` positions out of `n`. Whatever the runtime turns down, R samples or rejects.
.sample_positions <- function(n, size, replace, prob) {
  .need_numbers(size)
  if (!is.null(prob)) .need_numbers(prob)
  if (.rarely(length(size) != 1L)) .replay("the size of a sample is not one number")
  replace <- .flag(replace)
  k <- .at(size, 1L)
  usual <- !is.na(n) && !is.na(k) && n >= 1 && n <= 2147483647 && n == trunc(n) &&
    k >= 0 && k <= 2147483647 && (replace || k < 2 || (k <= n && n <= 1e7))
  if (.is_one(size) && is.null(prob)) {
    if (.rarely(!usual)) return(.sample_in_r(n, size, replace, prob))
    return(.c_draw("int tq_sample_one(int)", as.integer(n)))
  }
  positions <- .like(0L, if (usual) as.integer(k) else 0L)
  if (usual && is.null(prob)) {
    .c_draw("int tq_sample(tq_call *, int *, int, int, int)",
            positions, length(positions), as.integer(n), replace)
  } else if (usual) {
    usual <- length(prob) == n &&
      .c_draw("int tq_sample_weighted(tq_call *, int *, int, const double *, int, int)",
              positions, length(positions), as.double(prob), length(prob), replace) != 0L
  }
  if (.rarely(!usual)) return(.sample_in_r(n, size, replace, prob))
  if (.is_one(size)) .at(positions, 1L) else positions
}

.sample_in_r <- function(n, size, replace, prob) {
  if (!is.na(n) && n > 2147483647) {
    if (!.widened()) .guess_failed("a population exceeds the integers")
    positions <- .r_draws("base::sample.int(., ., ., .)", "d1", n, size, replace, prob)
    if (.widened()) return(if (.is_one(size)) .at(positions, 1L) else .bare(positions))
  }
  positions <- .r_draws("base::sample.int(., ., ., .)", "i1", n, size, replace, prob)
  if (.is_one(size)) .at(positions, 1L) else .bare(positions)
}

sample.int <- function(n, size = n, replace = FALSE, prob = NULL) {
  .need_numbers(n)
  if (.rarely(length(n) != 1L)) .delegate_failure()
  .sample_positions(.at(n, 1L), size, replace, prob)
}

.sample_from <- function(x, positions) {
  if (.attributed(x) || .storage(x) == "list") return(x[positions])
  .map(function(i) .at(x, i), positions)
}

# One number that is at least 1 stands for the sequence up to it. As that changes a double's
# result to integer, a scalar is first taken to be such a number, and a vector not to be.
sample <- function(x, size, replace = FALSE, prob = NULL) {
  storage <- .storage(x)
  if (storage == "NULL" || storage == "data.frame" || storage == "function") .decline()
  is_count <- (storage == "double" || storage == "integer") && length(x) == 1L &&
    is.numeric(x) && is.finite(.at(x, 1L)) && .at(x, 1L) >= 1
  if (storage == "double" && !.widened()) {
    if (.rarely(is_count != (.rank(x) == 0L))) .guess_failed("sample() of one number")
    is_count <- .rank(x) == 0L
  }
  n <- if (is_count) .at(x, 1L) else length(x)
  positions <- .sample_positions(n, if (missing(size)) n else size, replace, prob)
  if (is_count) positions else .sample_from(x, positions)
}
