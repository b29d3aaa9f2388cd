# Lanes that part ways: inner loops of different lengths, with next, break and a late error.
kernel <- function(x, k, limit) {
  declare(type(x = double(n)), type(k = integer(n)), type(limit = double(1)))
  out <- double(length(x))
  for (i in seq_along(x)) {
    if (k[i] == 3L) next
    s <- 0
    for (j in seq_len(i %% 7L + k[i])) {
      if (j == 2L && x[i] < 0) next
      s <- s + x[i] * j
      if (s > limit) break
      s <- s - 0.25
    }
    if (s < -100) stop("too low at ", i)
    out[i] <- if (k[i] > 1L) s else sqrt(s + 5)
  }
  out
}
inputs <- function() {
  one <- function(n, ...) list(x = replace(rnorm(n), ...), k = sample(0:4, n, TRUE), limit = 3)
  list(one(101, 1, 0), one(37, 30, NA), one(200, c(150, 190), -1e3), one(5, 1, 0), one(64, 9, Inf))
}
