# A running total.
kernel <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in seq_len(nrow(x))) total <- total + x[i] # bug: invalid-argument
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in seq_len(length(x))) total <- total + x[i]
  total
}
