# The midpoint of two numbers.
kernel <- function(a, b) {
  declare(type(a = double(1), b = double(1)))
  mean(a, b) # bug: misplaced-parenthesis
}
corrected <- function(a, b) {
  declare(type(a = double(1), b = double(1)))
  mean(c(a, b))
}
