# A dot product.
kernel <- function(x, weights) {
  declare(type(x = double(n), weights = double(n)))
  total <- 0
  for (i in seq_along(x)) total <- total + x[i] * weights(i) # bug: misplaced-parenthesis
  total
}
corrected <- function(x, weights) {
  declare(type(x = double(n), weights = double(n)))
  total <- 0
  for (i in seq_along(x)) total <- total + x[i] * weights[i]
  total
}
