# Minima, roots and interpolation.
optimize(function(x) (x - 0.3)^2 + sin(7 * x), c(-1, par))
optimize(function(x, m) -abs(x - m), lower = -2, upper = 3, m = prob, maximum = TRUE, tol = 1e-9)
optimise(function(x) x * log(x) - par * x, c(-1, 9))
uniroot(function(x) x^3 - par, c(0, 5))
uniroot(function(x, p) pnorm(x) - p, lower = -8, upper = 8, p = prob, tol = 1e-12)
uniroot(cos, c(0, 2), maxiter = 30 * count)
approx(seq_along(data), data, par)
approx(data1, data2, prob, rule = 2)
integrate(function(x) x^par, 0, 1)$value
optim(c(1, 1), function(x) sum((x - par)^2))$par
integrate(dnorm, -Inf, par, sd = 2)
sapply(1:2, function(k) integrate(function(x) x^k * exp(-x), 0, par, rel.tol = 1e-8)$value)
optim(c(a = 1, b = 1), function(x, y) sum((x - y)^2), y = par, method = "BFGS", hessian = TRUE)
optim(0, function(x) (x - par)^2, method = "L-BFGS-B", lower = 0, control = list(maxit = 9))$value
nlm(function(x) sum((x - par)^2), c(0, 0))$estimate
nlminb(1, function(x) sum(cosh(x - par)))$par
optim(num, function(u) sum((u - seq_along(u))^4) + cos(u[1] * u[2]),
      control = list(maxit = count^2 + 1))
optim(num, function(u, k) sum(cosh(u - k)) + u[1], k = par, method = "BFGS", hessian = TRUE)
optim(num, function(u) -sum(log(u)^2), function(u) -2 * log(u) / u, method = "BFGS",
      control = list(fnscale = -par, reltol = prob^9))
