# Length of the longest run of days on which a reading stays above a threshold; NA ends a run.
kernel <- function(readings, threshold) {
  declare(type(readings = double(NA)), type(threshold = double(1)))
  longest <- 0L
  current <- 0L
  for (reading in readings) {
    current <- if (!is.na(reading) && reading > threshold) current + 1L else 0L
    if (current > longest) longest <- current
  }
  longest
}
inputs <- function() list(
  list(readings = rnorm(500, 20, 5), threshold = 22),
  list(readings = c(30, 31, NA, 32, NaN, 33, 34, 35), threshold = 25),
  list(readings = numeric(0), threshold = 0),
  list(readings = c(1, 2), threshold = NA_real_)
)
