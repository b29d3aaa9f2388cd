# The largest value of each row.
kernel <- function(m) {
  declare(type(m = double(NA, NA)))
  if (length(m) == 0) return(numeric(0))
  out <- numeric(nrow(m))
  for (i in seq_along(m)) out[i] <- max(m[i, ]) # bug: subscript-out-of-range
  out
}
corrected <- function(m) {
  declare(type(m = double(NA, NA)))
  if (length(m) == 0) return(numeric(0))
  out <- numeric(nrow(m))
  for (i in seq_len(nrow(m))) out[i] <- max(m[i, ])
  out
}
