# Row-wise Welch t-tests on an expression matrix with Benjamini-Hochberg adjusted p-values.
welch_p <- function(a, b) {
  va <- var(a) / length(a)
  vb <- var(b) / length(b)
  df <- (va + vb)^2 / (va^2 / (length(a) - 1) + vb^2 / (length(b) - 1))
  2 * stats::pt(-abs(mean(a) - mean(b)) / sqrt(va + vb), df)
}
kernel <- function(expr, treated) {
  declare(type(expr = double(g, n)), type(treated = logical(n)))
  p <- vapply(seq_len(nrow(expr)), function(i) welch_p(expr[i, treated], expr[i, !treated]), numeric(1))
  tested <- which(!is.na(p))
  m <- length(tested)
  ord <- tested[order(p[tested], decreasing = TRUE)]
  q <- rep(NA_real_, length(p))
  q[ord] <- pmin(1, cummin(p[ord] * m / rev(seq_len(m))))
  out <- cbind(p = p, q = q)
  rownames(out) <- rownames(expr)
  out
}
inputs <- function() list(
  list(expr = matrix(rnorm(1500), 150), treated = rep(c(TRUE, FALSE), 5)),
  list(expr = matrix(rnorm(24), 4, dimnames = list(paste0("gene", 1:4), NULL)), treated = rep(c(TRUE, FALSE), each = 3)),
  list(expr = rbind(c(1, 2, 5, 7), c(3, 3, 3, 3), c(NA, 1, 2, 4)), treated = c(TRUE, TRUE, FALSE, FALSE)),
  list(expr = matrix(0, 0, 4), treated = c(TRUE, TRUE, FALSE, FALSE))
)
large_input <- function() {
  list(expr = matrix(rnorm(1e5), 1e4), treated = rep(c(TRUE, FALSE), 5))
}
