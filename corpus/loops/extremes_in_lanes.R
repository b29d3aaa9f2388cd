# Ties, signed zeros and gaps in extremes, counts and filters that run in lanes.
kernel <- function(x, k) {
  declare(type(x = double(n)), type(k = integer(n)))
  best <- Inf
  where <- 0L
  for (i in seq_along(x)) {
    if (!is.na(x[i]) && x[i] < best) {
      best <- x[i]
      where <- i
    }
  }
  c(1 / best, where, 1 / max(x), 1 / min(x), which.max(x), which.min(k), max(k), sum(k), sum(x > 0),
    sum(x[k > 2L]), length(which(x == 0)))
}
inputs <- function() {
  one <- function(x) list(x = x, k = sample.int(5L, length(x), TRUE))
  zeros <- function(n) sample(c(0, -0), n, TRUE)
  list(one(round(rnorm(131))), one(zeros(77)), one(zeros(16)), one(replace(rnorm(90), c(33, 70), c(NaN, NA))),
       one(rep(-Inf, 41)), one(c(rep(1, 44), 2)), list(x = rnorm(50), k = replace(rep(1L, 50), 49, NA)))
}
