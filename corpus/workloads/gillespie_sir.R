# Exact stochastic simulation of an SIR epidemic, recording every event.
kernel <- function(state, beta, gamma, t_max = 100) {
  declare(type(state = integer(3)), type(beta = double(1)),
          type(gamma = double(1)), type(t_max = double(1)))
  S <- state[["S"]]
  I <- state[["I"]]
  N <- sum(state)
  t <- 0
  times <- t
  infected <- I
  while (I > 0) {
    rates <- c(beta * S * I / N, gamma * I)
    t <- t + rexp(1, sum(rates))
    if (t > t_max) break
    if (runif(1) < rates[1] / sum(rates)) {
      S <- S - 1L
      I <- I + 1L
    } else {
      I <- I - 1L
    }
    times <- c(times, t)
    infected <- c(infected, I)
  }
  list(time = times, infected = infected, final_size = N - S)
}
inputs <- function() list(
  list(state = c(S = 490L, I = 10L, R = 0L), beta = 0.4, gamma = 0.1, t_max = 200),
  list(state = c(S = 95L, I = 5L, R = 20L), beta = 0.15, gamma = 0.2),
  list(state = c(S = 50L, I = 0L, R = 0L), beta = 0.4, gamma = 0.1),
  list(state = c(S = 50L, I = 2L, R = 0L), beta = 0.4, gamma = 0.1, t_max = 0),
  list(state = c(S = 50L, I = NA, R = 0L), beta = 0.4, gamma = 0.1)
)
large_input <- function() {
  list(state = c(S = 5950L, I = 50L, R = 0L), beta = 0.4, gamma = 0.1, t_max = 500)
}
