# A seasonal factor for each month.
kernel <- function(x, season) {
  declare(type(x = double(NA), season = double(12)))
  for (t in seq_along(x)) x[t] <- x[t] * season[t %% 12] # bug: subscript-zero
  x
}
corrected <- function(x, season) {
  declare(type(x = double(NA), season = double(12)))
  for (t in seq_along(x)) x[t] <- x[t] * season[(t - 1) %% 12 + 1]
  x
}
