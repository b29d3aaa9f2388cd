# A variance.
kernel <- function(x) {
  declare(type(x = double(NA)))
  centre <- mean(x)
  mean((x - center)^2) # bug: use-before-assignment
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  centre <- mean(x)
  mean((x - centre)^2)
}
