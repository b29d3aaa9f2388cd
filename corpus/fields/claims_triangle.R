# Completes a run-off triangle by the chain ladder.
kernel <- function(paid) {
  for (j in 2:ncol(paid)) {
    known <- !is.na(paid[, j])
    factor <- sum(paid[known, j]) / sum(paid[known, j - 1])
    paid[!known, j] <- paid[!known, j - 1] * factor
  }
  round(paid[, ncol(paid)], 1)
}
inputs <- function() list(list(ifelse(outer(1:5, 1:5, "+") > 6, NA, outer(100 + 1:5, sqrt(1:5)))))
