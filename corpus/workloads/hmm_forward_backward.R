# Scaled forward-backward state probabilities and log-likelihood of a discrete hidden Markov model.
kernel <- function(obs, init, trans, emit) {
  declare(type(obs = integer(n)), type(init = double(k)),
          type(trans = double(k, k)), type(emit = double(k, m)))
  n <- length(obs)
  k <- length(init)
  fwd <- matrix(0, n, k)
  bwd <- matrix(1, n, k)
  scale <- numeric(n)
  for (i in 1:n) {
    prior <- if (i == 1) init else drop(fwd[i - 1, ] %*% trans)
    joint <- prior * emit[, obs[i]]
    scale[i] <- sum(joint)
    fwd[i, ] <- joint / scale[i]
  }
  for (i in rev(seq_len(n - 1))) {
    bwd[i, ] <- trans %*% (emit[, obs[i + 1]] * bwd[i + 1, ]) / scale[i + 1]
  }
  post <- fwd * bwd
  list(posterior = post / rowSums(post), loglik = sum(log(scale)))
}
inputs <- function() {
  trans <- matrix(c(0.95, 0.1, 0.05, 0.9), 2)
  emit <- rbind(rep(1 / 6, 6), c(rep(0.1, 5), 0.5))
  list(
    list(obs = sample(6L, 500, TRUE), init = c(0.5, 0.5), trans = trans, emit = emit),
    list(obs = rep(6L, 40), init = c(fair = 0.9, loaded = 0.1), trans = trans, emit = emit),
    list(obs = 3L, init = c(0.5, 0.5), trans = trans, emit = emit),
    list(obs = c(1L, NA, 6L), init = c(0.5, 0.5), trans = trans, emit = emit),
    list(obs = c(1L, 7L), init = c(0.5, 0.5), trans = trans, emit = emit)
  )
}
large_input <- function() {
  trans <- matrix(c(0.95, 0.1, 0.05, 0.9), 2)
  emit <- rbind(rep(1 / 6, 6), c(rep(0.1, 5), 0.5))
  list(obs = sample(6L, 1e5, TRUE), init = c(0.5, 0.5), trans = trans, emit = emit)
}
