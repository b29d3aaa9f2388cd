# R tests whether a huge exponent is odd, and warns as %% does.
kernel <- function(x, y) {
  x^y
}
inputs <- function() list(
  list(x = -Inf, y = 1.400000000000001e+300)
)
found <- list(
  engine = "tinycc",
  signature = "tinycc: warnings: lost probable complete loss of accuracy in modulus",
  r_version = "4.2.2",
  seed = 1L
)
