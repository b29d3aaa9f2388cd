# The best Gini split of each feature, tried on bootstrap samples.
gini <- function(y) 1 - sum((table(y) / length(y))^2)
best_split <- function(x, y) {
  cuts <- head(sort(unique(x)), -1)
  score <- vapply(cuts, function(at) {
    left <- x <= at
    mean(left) * gini(y[left]) + mean(!left) * gini(y[!left])
  }, FUN.VALUE = 0)
  c(cut = cuts[which.min(score)], impurity = min(score))
}
kernel <- function(X, y, trees) {
  do.call(rbind, lapply(seq_len(trees), function(b) {
    rows <- sample(nrow(X), replace = TRUE)
    splits <- apply(X[rows, ], 2, best_split, y = y[rows])
    j <- which.min(splits["impurity", ])
    c(feature = j, splits[, j])
  }))
}
labelled <- function(n, trees) {
  X <- matrix(round(rnorm(n * 3), 1), n)
  list(X = X, y = ifelse(X[, 2] + rnorm(n) > 0, "yes", "no"), trees = trees)
}
inputs <- function() list(labelled(40, 3), labelled(12, 1))
large_input <- function() labelled(100, 20)
