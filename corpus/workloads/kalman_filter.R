# Kalman filter for a linear Gaussian state-space model, skipping missing observations.
kernel <- function(y, A, H, Q, R) {
  declare(type(y = double(n, p)), type(A = double(m, m)), type(H = double(p, m)),
          type(Q = double(m, m)), type(R = double(p, p)))
  n <- nrow(y)
  m <- ncol(A)
  state <- rep(0, m)
  P <- diag(100, m)
  filtered <- matrix(0, n, m)
  loglik <- 0
  for (t in seq_len(n)) {
    state <- A %*% state
    P <- A %*% P %*% t(A) + Q
    if (!anyNA(y[t, ])) {
      innov <- y[t, ] - H %*% state
      S <- H %*% P %*% t(H) + R
      K <- P %*% t(H) %*% solve(S)
      state <- state + K %*% innov
      P <- (diag(m) - K %*% H) %*% P
      loglik <- loglik - 0.5 * (log(det(2 * pi * S)) + drop(t(innov) %*% solve(S, innov)))
    }
    filtered[t, ] <- state
  }
  list(filtered = filtered, P = P, loglik = loglik)
}
inputs <- function() {
  trend <- matrix(c(1, 0, 1, 1), 2)
  list(
    list(y = cbind(cumsum(rnorm(80)), rnorm(80)), A = trend, H = diag(2), Q = diag(0.1, 2), R = diag(2)),
    list(y = matrix(cumsum(rnorm(50))), A = trend, H = matrix(c(1, 0), 1), Q = diag(0.05, 2), R = matrix(2)),
    list(y = matrix(c(1, NA, NA, 2.5, 3)), A = matrix(1), H = matrix(1), Q = matrix(0.3), R = matrix(1)),
    list(y = matrix(c(1, 2)), A = matrix(1), H = matrix(0), Q = matrix(0), R = matrix(0)),
    list(y = matrix(0, 0, 1), A = matrix(1), H = matrix(1), Q = matrix(1), R = matrix(1))
  )
}
large_input <- function() {
  y <- cbind(cumsum(rnorm(8000)), rnorm(8000))
  list(y = y, A = matrix(c(1, 0, 1, 1), 2), H = diag(2), Q = diag(0.1, 2), R = diag(2))
}
