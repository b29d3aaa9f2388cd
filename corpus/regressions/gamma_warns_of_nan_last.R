# The warning about NaNs follows the function's own warnings.
kernel <- function(x) {
  gamma(x)
}
inputs <- function() list(
  list(x = c(0, 4.94065645841247e-324))
)
found <- list(
  engine = "tinycc",
  signature = "tinycc: warnings: order",
  r_version = "4.2.2",
  seed = 1L
)
