# Random-walk Metropolis chain for the location of Student-t data.
log_post <- function(theta, y, df = 4) {
  sum(dt(y - theta, df, log = TRUE)) + dnorm(theta, 0, 20, log = TRUE)
}
kernel <- function(y, n_iter, step) {
  declare(type(y = double(NA)), type(n_iter = integer(1)), type(step = double(1)))
  chain <- numeric(n_iter)
  current <- 0
  lp <- log_post(current, y)
  accepted <- 0
  for (i in seq_len(n_iter)) {
    proposal <- current + rnorm(1, sd = step)
    lp_new <- log_post(proposal, y)
    if (log(runif(1)) < lp_new - lp) {
      current <- proposal
      lp <- lp_new
      accepted <- accepted + 1
    }
    chain[i] <- current
  }
  list(chain = chain, accept_rate = accepted / n_iter)
}
inputs <- function() list(
  list(y = rt(30, 4) + 2, n_iter = 800L, step = 0.5),
  list(y = c(-1, 0.3, 25), n_iter = 300L, step = 2),
  list(y = numeric(0), n_iter = 50L, step = 10),
  list(y = c(0.1, NA, 0.7), n_iter = 10L, step = 1),
  list(y = 1, n_iter = 0L, step = 1)
)
large_input <- function() {
  list(y = rt(30, 4) + 2, n_iter = 40000L, step = 0.5)
}
