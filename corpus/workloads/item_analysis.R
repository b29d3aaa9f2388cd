# Difficulty, discrimination and reliability of the items of a test.
kernel <- function(answers, key) {
  scored <- sweep(answers, 2, key, "==") * 1
  scored[is.na(scored)] <- 0
  total <- rowSums(scored)
  group <- cut(total, unique(quantile(total, 0:3 / 3)), include.lowest = TRUE)
  alpha <- function(m) ncol(m) / (ncol(m) - 1) * (1 - sum(apply(m, 2, var)) / var(rowSums(m)))
  items <- t(sapply(seq_along(key), function(j) {
    by_group <- tapply(scored[, j], group, mean)
    c(difficulty = mean(scored[, j]), discrimination = unname(by_group[nlevels(group)] - by_group[1]),
      rest = cor(scored[, j], total - scored[, j]), alpha_without = alpha(scored[, -j]))
  }))
  rownames(items) <- paste0("item", seq_along(key))
  list(alpha = alpha(scored), items = round(items, 3))
}
exam <- function(n, k) {
  list(answers = matrix(sample(c("A", "B", "C", NA), n * k, TRUE), n), key = sample(c("A", "B"), k, TRUE))
}
inputs <- function() list(exam(60, 8), exam(9, 3))
large_input <- function() exam(300, 80)
