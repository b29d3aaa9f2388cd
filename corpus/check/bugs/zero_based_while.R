# A sum with a counter.
kernel <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  i <- 0L
  while (i <= length(x)) {
    total <- total + x[i] # bug: subscript-zero
    i <- i + 1L
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  i <- 1L
  while (i <= length(x)) {
    total <- total + x[i]
    i <- i + 1L
  }
  total
}
