# A Hadamard walk on a ring: the position's distribution and its spread over time.
kernel <- function(sites, steps, phase = 0) {
  psi <- matrix(0i, sites, 2)
  psi[sites %/% 2, ] <- c(1, 1i) / sqrt(2)
  coin <- matrix(c(1, 1, 1, -1), 2) / sqrt(2)
  position <- seq_len(sites) - sites %/% 2
  spread <- numeric(steps)
  for (t in seq_len(steps)) {
    psi <- psi %*% coin * exp(1i * phase * position)
    psi[, 1] <- c(psi[-1, 1], psi[1, 1])
    psi[, 2] <- c(psi[sites, 2], psi[-sites, 2])
    prob <- rowSums(Re(psi * Conj(psi)))
    spread[t] <- sqrt(sum(prob * position^2) - sum(prob * position)^2)
  }
  list(prob = prob, spread = spread, phase = Arg(psi[which.max(prob), 1]))
}
inputs <- function() {
  list(list(sites = 21, steps = 8), list(sites = 8L, steps = 20L, phase = 0.3), list(sites = 4, steps = 0))
}
large_input <- function() list(sites = 31, steps = 10000, phase = 0.01)
