# Lists of functions, and Vectorize().
kernel <- function(x, name) {
  k <- 3
  steps <- list(scale = function(v) v * k, root = sqrt, centre = function(v) v - mean(v))
  last <- x
  for (i in seq_along(steps)) last <- steps[[i]](last)
  larger <- Vectorize(function(a, b) if (a > b) a else b * k)
  list(Reduce(function(v, f) f(v), steps, x), last, steps[[name]](x), outer(x, x, larger),
       larger(b = 2, a = x), Vectorize(function(a, b) sum(a * b), "a")(x, 1:2))
}
inputs <- function() list(list(c(1, 4, 9), "root"), list(c(a = -1, b = 2), "centre"), list(1, "none"))
