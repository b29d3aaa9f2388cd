# A sum that counts the first value twice.
kernel <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in seq_along(x)) {
    if (i == 0L) total <- total + x[i] # bug: dead-branch
    total <- total + x[i]
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (i in seq_along(x)) {
    if (i == 1L) total <- total + x[i]
    total <- total + x[i]
  }
  total
}
