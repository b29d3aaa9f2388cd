# A promoted element took the range of the value just stored in it, which later trips leave.
kernel <- function(x) {
  declare(type(x = double(NA)))
  y <- numeric(length(x))
  for (i in seq_along(x)) {
    y[i] <- 0
    for (j in 1:9) y[i] <- abs(y[i]) + (y[i] < 3) + j
  }
  y
}
inputs <- function() list(list(x = c(1, 2, 3)))
