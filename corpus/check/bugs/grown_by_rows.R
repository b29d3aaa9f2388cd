# A table of powers.
kernel <- function(x) {
  declare(type(x = double(NA)))
  rows <- NULL
  for (i in seq_along(x)) {
    rows <- rbind(rows, c(x[i], x[i]^2)) # bug: growth-in-loop
  }
  rows
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  rows <- matrix(0, length(x), 2)
  for (i in seq_along(x)) {
    rows[i, ] <- c(x[i], x[i]^2)
  }
  rows
}
