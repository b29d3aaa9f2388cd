# Censored Weibull lifetimes: maximum likelihood, and a profile of the shape by Newton's method.
kernel <- function(time, failed, shapes) {
  nll <- function(p) {
    -sum(ifelse(failed, dweibull(time, exp(p[1]), exp(p[2]), log = TRUE),
                pweibull(time, exp(p[1]), exp(p[2]), lower.tail = FALSE, log.p = TRUE)))
  }
  fit <- optim(c(0, log(mean(time))), nll, hessian = TRUE)
  profile <- sapply(shapes, function(k) optimize(function(s) nll(c(log(k), s)), c(-5, 8))$objective)
  inside <- shapes[profile - fit$value < qchisq(0.95, 1) / 2]
  list(par = exp(fit$par), se = sqrt(diag(solve(fit$hessian))), ci = range(inside),
       mttf = exp(fit$par[2]) * gamma(1 + exp(-fit$par[1])))
}
test <- function(m) {
  life <- rweibull(25, 1.5, 10)
  list(time = pmin(life, 12), failed = life < 12, shapes = seq(0.5, 3, length.out = m))
}
inputs <- function() list(test(10))
large_input <- function() test(600)
