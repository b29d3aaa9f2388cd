# Sums by day of the week.
kernel <- function(x) {
  declare(type(x = double(NA)))
  days <- numeric(7)
  for (i in seq_along(x)) {
    day <- i %% 7L
    days[day] <- days[day] + x[i] # bug: subscript-zero
  }
  days
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  days <- numeric(7)
  for (i in seq_along(x)) {
    day <- (i - 1L) %% 7L + 1L
    days[day] <- days[day] + x[i]
  }
  days
}
