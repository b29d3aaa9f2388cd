# Sorts by insertion.
kernel <- function(x) {
  declare(type(x = double(NA)))
  y <- x
  for (i in 2:length(y)) {
    key <- y[i]
    j <- i - 1L
    while (j >= 1L) {
      if (y[j] <= key) break
      y[j + 1L] <- y[j]
      j <- j - 1L
    }
    y[j + 1L] <- key
  }
  y
}
inputs <- function() lapply(c(small = 60, large = 3000), function(n) list(x = runif(n)))
