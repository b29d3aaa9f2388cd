# A total.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (value in x) total <- total + value # bug: use-before-assignment
  x * total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (value in x) total <- total + value
  x * total
}
