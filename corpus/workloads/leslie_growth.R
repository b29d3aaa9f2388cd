# Stochastic growth of a stage-structured population, and the mean matrix's dominant eigenvalue.
kernel <- function(survival, fecundity, years, sd_env = 0.1) {
  k <- length(fecundity)
  A <- matrix(0, k, k)
  A[1, ] <- fecundity
  A[cbind(2:k, 1:(k - 1))] <- survival
  e <- eigen(A)
  lambda <- Re(e$values[1])
  n <- Re(e$vectors[, 1])
  n <- n / sum(n)
  growth <- numeric(years)
  for (t in 1:years) {
    At <- A
    At[1, ] <- fecundity * rlnorm(1, -sd_env^2 / 2, sd_env)
    n <- At %*% n
    growth[t] <- log(sum(n))
    n <- n / sum(n)
  }
  c(lambda = lambda, log_growth = mean(growth), se = sqrt(var(growth) / years))
}
inputs <- function() list(list(survival = c(0.5, 0.7), fecundity = c(0, 1.2, 2), years = 30))
large_input <- function() list(survival = c(0.5, 0.7), fecundity = c(0, 1.2, 2), years = 1e5)
