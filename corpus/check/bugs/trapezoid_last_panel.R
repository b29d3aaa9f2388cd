# The trapezoid rule.
kernel <- function(x, y) {
  if (length(x) < 2) return(0)
  area <- 0
  for (i in seq_len(length(x))) {
    area <- area + (x[i + 1] - x[i]) * (y[i + 1] + y[i]) / 2 # bug: subscript-out-of-range
  }
  area
}
corrected <- function(x, y) {
  if (length(x) < 2) return(0)
  area <- 0
  for (i in seq_len(length(x) - 1)) {
    area <- area + (x[i + 1] - x[i]) * (y[i + 1] + y[i]) / 2
  }
  area
}
