# Sum of the decimal digits of each number.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  out <- integer(length(x))
  for (i in seq_along(x)) {
    rest <- x[i]
    total <- 0L
    while (rest > 0L) {
      total <- total + rest %% 10L
      rest <- rest %/% 10L
    }
    out[i] <- total
  }
  out
}
inputs <- function() lapply(c(small = 200, large = 3e5), function(n) list(x = sample.int(1e8, n)))
