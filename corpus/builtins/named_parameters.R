# Differential equations as they are written for deSolve.
slopes <- function(t, state, parms) {
  with(as.list(c(state, parms)), {
    infections <- beta * S * I / N
    list(c(-infections, infections - gamma * I + 0 * t))
  })
}
kernel <- function(state, parms, steps) {
  for (t in seq_len(steps)) state <- state + 0.1 * slopes(t, state, parms)[[1]]
  state
}
inputs <- function() {
  list(list(c(S = 99, I = 1), c(beta = 0.5, gamma = 0.1, N = 100), 50L),
       list(c(S = 9L, I = 1L), c(N = 10, gamma = 1, beta = 2, t = Inf), 2L),
       list(c(S = 9, I = 1), c(N = 10, gamma = 1), 2L))
}
