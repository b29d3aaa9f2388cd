# Cronbach's alpha with each item left out.
kernel <- function(scores) {
  alpha <- function(m) {
    k <- ncol(m)
    k / (k - 1) * (1 - sum(apply(m, 2, var)) / var(rowSums(m)))
  }
  c(all = alpha(scores), without = sapply(seq_len(ncol(scores)), function(j) alpha(scores[, -j])))
}
inputs <- function() list(list(matrix(rnorm(120) + rnorm(30), 30)))
