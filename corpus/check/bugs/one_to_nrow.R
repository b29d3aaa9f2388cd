# The first column, doubled.
kernel <- function(m) {
  declare(type(m = double(NA, 3)))
  for (i in 1:nrow(m)) m[i, 1] <- 2 * m[i, 1] # bug: backwards-range
  m
}
corrected <- function(m) {
  declare(type(m = double(NA, 3)))
  for (i in seq_len(nrow(m))) m[i, 1] <- 2 * m[i, 1]
  m
}
