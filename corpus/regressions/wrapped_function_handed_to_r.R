# A vectorised closure, and a function chosen by switch(), could not be handed to integrate().
kernel <- function(x, kern = c("gaussian", "epanechnikov"), hs = bw.nrd0(x) * 2^(-2:2)) {
  K <- switch(match.arg(kern), gaussian = dnorm,
              epanechnikov = function(u) 0.75 * (1 - u^2) * (abs(u) <= 1))
  cv <- vapply(hs, function(h) {
    W <- K(outer(x, x, "-") / h)
    diag(W) <- 0
    mean(log(rowSums(W) / ((length(x) - 1) * h)))
  }, numeric(1))
  h <- hs[which.max(cv)]
  fhat <- Vectorize(function(t) mean(K((t - x) / h)) / h)
  list(h = h, area = integrate(fhat, -Inf, Inf)$value,
       mode = optimize(fhat, range(x), maximum = TRUE)$maximum)
}
inputs <- function() list(list(rnorm(20)), list(runif(9), "epa"))
