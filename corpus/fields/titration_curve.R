# Acidity as base is added to a weak acid.
kernel <- function(volumes, pka) {
  charge <- function(ph, v) {
    h <- 10^-ph
    0.1 * v / (25 + v) + h - 1e-14 / h - 2.5 / (25 + v) / (1 + h / 10^-pka)
  }
  sapply(volumes, function(v) uniroot(charge, c(0, 14), v = v)$root)
}
inputs <- function() list(list(seq(1, 45, 4), 4.76))
