# The number of records.
kernel <- function(x) {
  declare(type(x = double(NA)))
  best <- NA_real_
  count <- 0L
  for (value in x) {
    if (value > best) { # bug: na-condition
      best <- value
      count <- count + 1L
    }
  }
  count
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  best <- -Inf
  count <- 0L
  for (value in x) {
    if (value > best) {
      best <- value
      count <- count + 1L
    }
  }
  count
}
