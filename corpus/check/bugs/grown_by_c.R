# Squares.
kernel <- function(x) {
  declare(type(x = double(NA)))
  out <- c()
  for (i in seq_along(x)) out <- c(out, x[i]^2) # bug: growth-in-loop
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  out <- numeric(length(x))
  for (i in seq_along(x)) out[i] <- x[i]^2
  out
}
