# A double count may be split over lanes only while no addition rounds.
kernel <- function(x, start) {
  declare(type(x = double(NA)), type(start = double(1)))
  tally <- start
  for (v in x) if (v > 0) tally <- tally + 1 else if (v < -1) tally <- tally + 0.5
  tally
}
inputs <- function() {
  lapply(list(0, -0, 0.1, 2^53 - 20, -7.25, NA_real_), function(start) list(rnorm(203), start))
}
