# Epanechnikov density estimate on a grid.
kernel <- function(x, grid, h) {
  declare(type(x = double(NA)), type(grid = double(NA)), type(h = double(1)))
  out <- double(length(grid))
  for (g in seq_along(grid)) {
    total <- 0
    for (i in seq_along(x)) {
      u <- (grid[g] - x[i]) / h
      if (abs(u) < 1) total <- total + 0.75 * (1 - u * u)
    }
    out[g] <- total / (length(x) * h)
  }
  out
}
inputs <- function() {
  lapply(c(small = 50, large = 2000), function(n) list(x = rnorm(n), grid = seq(-3, 3, length.out = n), h = 0.5))
}
