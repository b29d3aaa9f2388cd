# A total.
kernel <- function(x) {
  declare(type(x = double(NA)))
  total <- 0L
  for (value in x) total <- total + value # bug: type-change-in-loop
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  total <- 0
  for (value in x) total <- total + value
  total
}
