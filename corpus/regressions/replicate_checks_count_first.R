# A bad count fails before the expression is evaluated.
kernel <- function(n) {
  declare(type(n = double(1)))
  replicate(n, sqrt(n))
}
inputs <- function() list(list(2), list(-2))
