# Data frames built, filtered and grouped inside a kernel, and code that R evaluates in a scope.
kernel <- function(x, g) {
  declare(type(x = double(n)), type(g = character(n)))
  d <- data.frame(x, g, one = 1L)
  list(d, dim(d), d[order(d$x), ], d[2, "x"], with(d, sum(x * one)), subset(d, x > 0),
       split(x, g), tapply(x, g, function(v) max(v) - min(v)), sapply(d, is.numeric),
       unlist(lapply(split(x, g), range)), sapply(seq_along(x), function(i) x[i] * 2),
       local({
         x <- x + 1
         sum(x)
       }))
}
inputs <- function() list(
  list(x = rnorm(20), g = sample(c("a", "b", "c"), 20, TRUE)),
  list(x = c(p = 1, q = NA, r = -1), g = c("a", NA, "a")),
  list(x = 1, g = "a"),
  list(x = numeric(0), g = character(0))
)
