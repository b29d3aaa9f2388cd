# Aggregate claims: Panjer's recursion beside a simulation, and the tail's value at risk.
kernel <- function(lambda, meanlog, sdlog, n_sim, top = 200) {
  f <- diff(plnorm(c(0, 0:top + 0.5), meanlog, sdlog))
  g <- numeric(top + 1)
  g[1] <- exp(lambda * (f[1] - 1))
  for (s in 1:top) g[s + 1] <- lambda / s * sum((1:s) * f[2:(s + 1)] * g[s:1])
  totals <- sapply(rpois(n_sim, lambda), function(n) sum(rlnorm(n, meanlog, sdlog)))
  Fn <- ecdf(totals)
  VaR <- quantile(totals, 0.99, names = FALSE, type = 1)
  bins <- hist(totals, breaks = 10, plot = FALSE)$counts
  list(exact = which(cumsum(g) >= 0.99)[1] - 1, VaR = VaR, tail = mean(totals[totals > VaR]),
       ks = max(abs(Fn(0:top + 0.5) - cumsum(g))), bins = bins)
}
inputs <- function() list(list(lambda = 3, meanlog = 1, sdlog = 0.5, n_sim = 300))
large_input <- function() list(lambda = 3, meanlog = 1, sdlog = 0.5, n_sim = 1e5)
