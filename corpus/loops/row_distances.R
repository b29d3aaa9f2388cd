# Long double sums in lanes, a scratch vector, and a scatter whose inner loop may be the longer.
kernel <- function(x, centres, taps) {
  declare(type(x = double(n, d)), type(centres = double(k, d)), type(taps = double(NA)))
  nearest <- integer(nrow(x))
  gap <- double(nrow(centres))
  for (i in seq_len(nrow(x))) {
    for (j in seq_len(nrow(centres))) gap[j] <- sum(x[i, ] * centres[j, ])
    nearest[i] <- which.max(gap)
  }
  spread <- double(length(x) + length(taps))
  for (i in seq_along(x)) for (j in seq_along(taps)) spread[i + j] <- spread[i + j] + x[i] * taps[j]
  list(nearest, spread)
}
inputs <- function() {
  one <- function(x, taps) list(x = matrix(x, ncol = 4), centres = matrix(c(1, -1, 1e16), 3, 4), taps = rnorm(taps))
  list(one(rnorm(300), 9), one(round(rnorm(200), 1), 1), one(rnorm(8), 30), one(replace(rnorm(160), 21, Inf), 160),
       one(rnorm(100), 0), one(c(1e308, 1e308, -1e308, 1), 2))
}
