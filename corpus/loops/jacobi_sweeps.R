# Relaxation of a grid towards the mean of its neighbours, written with loops.
kernel <- function(grid, sweeps) {
  declare(type(grid = double(NA, NA)), type(sweeps = integer(1)))
  u <- grid
  v <- grid
  for (s in seq_len(sweeps)) {
    for (i in 2:(nrow(u) - 1)) {
      for (j in 2:(ncol(u) - 1)) v[i, j] <- 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1])
    }
    u <- v
  }
  u
}
inputs <- function() {
  lapply(c(small = 20, large = 300), function(n) list(grid = matrix(runif(n * n), n), sweeps = 20L))
}
