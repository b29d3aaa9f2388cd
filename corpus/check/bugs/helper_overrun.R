# Gaps between times, by a helper.
kernel <- function(times) {
  declare(type(times = double(NA)))
  gap <- function(i) times[i + 1L] - times[i] # bug: subscript-out-of-range
  vapply(seq_along(times), gap, 0)
}
corrected <- function(times) {
  declare(type(times = double(NA)))
  gap <- function(i) times[i + 1L] - times[i]
  vapply(seq_along(times)[-1] - 1L, gap, 0)
}
