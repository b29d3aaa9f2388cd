# Fitted values of a regression.
kernel <- function(design, beta, y) {
  declare(type(design = double(n, 3), beta = double(3), y = double(n)))
  sum((y - design * beta)^2) # bug: recycling
}
corrected <- function(design, beta, y) {
  declare(type(design = double(n, 3), beta = double(3), y = double(n)))
  sum((y - design %*% beta)^2)
}
