# Likelihood of a sequence under a hidden Markov model, rescaled at each step.
kernel <- function(emit, trans) {
  declare(type(emit = double(k, n)), type(trans = double(k, k)))
  alpha <- emit[, 1]
  following <- double(nrow(emit))
  total <- 0
  for (t in 2:ncol(emit)) {
    for (s in seq_along(alpha)) {
      acc <- 0
      for (r in seq_along(alpha)) acc <- acc + alpha[r] * trans[r, s]
      following[s] <- acc * emit[s, t]
    }
    scale <- sum(following)
    alpha <- following / scale
    total <- total + log(scale)
  }
  total
}
model <- function(k, n) list(emit = matrix(runif(k * n), k), trans = matrix(runif(k * k), k))
inputs <- function() list(small = model(8, 40), large = model(96, 300))
