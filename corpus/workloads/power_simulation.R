# Power of the t and rank-sum tests by simulation.
kernel <- function(n, delta, nsim = 200, alpha = 0.05) {
  p <- matrix(NA, nsim, 2, dimnames = list(NULL, c("t", "spearman")))
  for (s in 1:nsim) {
    x <- rnorm(n)
    y <- rnorm(n, mean = delta)
    p[s, "t"] <- t.test(x, y)$p.value
    r <- cor(x, y + x, method = "spearman")
    p[s, "spearman"] <- 2 * pt(-abs(r * sqrt((n - 2) / (1 - r^2))), n - 2)
  }
  colMeans(p < alpha)
}
inputs <- function() list(list(n = 12, delta = 0.8, nsim = 20))
large_input <- function() list(n = 20, delta = 0.8, nsim = 1000)
