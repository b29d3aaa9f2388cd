# Densities and special functions, as scalars in a loop and fused over a vector.
kernel <- function(x, s) {
  declare(type(x = double(NA)), type(s = double(1)))
  total <- 0
  for (v in x) total <- total + dt(v, 3, log = TRUE) + plogis(v, scale = s)
  list(total, dnorm(x, 1, s), dnorm(x, sd = s, log = TRUE), dpois(round(x), 2), lbeta(abs(x), s),
       qgamma(pnorm(x), 2, rate = s), log(x^2, 10), signif(x, 2))
}
inputs <- function() {
  list(list(x = rnorm(70, sd = 4), s = 1.3), list(x = c(a = NA, b = Inf, c = 0), s = 0),
       list(x = 1e200, s = -1), list(x = numeric(), s = 1))
}
