# A nest that is turned round must still warn and fail in the order in which it was written.
kernel <- function(cost, top) {
  declare(type(cost = integer(n, m)), type(top = integer(1)))
  d <- cost
  for (i in 2:nrow(d)) {
    for (j in 2:ncol(d)) {
      if (cost[i, j] > top) stop("too dear at ", i, ", ", j)
      d[i, j] <- max(d[i - 1, j], d[i, j - 1]) + cost[i, j]
    }
  }
  d
}
inputs <- function() {
  cost <- matrix(sample.int(9L, 19 * 23, TRUE), 19)
  put <- function(...) `[<-`(cost, rbind(c(17, 3), c(4, 20)), c(...))
  list(list(cost, 9L), list(put(10L, 11L), 9L), list(put(NA, 2147483647L), 2147483647L),
       list(put(2147483647L, NA), 2147483647L), list(put(2147483647L, 1L), 2147483647L))
}
