# Single-spin Metropolis updates of a periodic Ising lattice, tracking the magnetisation.
kernel <- function(spins, beta, n_sweeps) {
  declare(type(spins = integer(L, L)), type(beta = double(1)), type(n_sweeps = integer(1)))
  L <- nrow(spins)
  magnet <- numeric(n_sweeps)
  for (s in seq_len(n_sweeps)) {
    for (k in seq_len(L * L)) {
      i <- sample.int(L, 1)
      j <- sample.int(L, 1)
      up <- if (i == 1) L else i - 1
      left <- if (j == 1) L else j - 1
      field <- spins[up, j] + spins[i %% L + 1, j] + spins[i, left] + spins[i, j %% L + 1]
      delta <- 2 * spins[i, j] * field
      if (delta <= 0 || runif(1) < exp(-beta * delta)) spins[i, j] <- -spins[i, j]
    }
    magnet[s] <- mean(spins)
  }
  list(spins = spins, magnetisation = magnet)
}
inputs <- function() list(
  list(spins = matrix(sample(c(-1L, 1L), 100, TRUE), 10), beta = 0.44, n_sweeps = 10L),
  list(spins = matrix(1L, 6, 6), beta = 0.1, n_sweeps = 15L),
  list(spins = matrix(-1L, 1, 1), beta = 0.2, n_sweeps = 5L),
  list(spins = matrix(1L, 3, 3), beta = 1, n_sweeps = 0L)
)
large_input <- function() {
  list(spins = matrix(sample(c(-1L, 1L), 1600, TRUE), 40), beta = 0.44, n_sweeps = 30L)
}
