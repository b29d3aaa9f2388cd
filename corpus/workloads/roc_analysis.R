# Area under the ROC curve, the best threshold and the confusion matrix, by cross-validation fold.
kernel <- function(score, truth, folds = 5) {
  fold <- sample(rep_len(seq_len(folds), length(score)))
  results <- vector("list", folds)
  for (f in seq_len(folds)) {
    s <- score[fold == f]
    y <- truth[fold == f]
    o <- order(s, decreasing = TRUE)
    last <- !duplicated(s[o], fromLast = TRUE)
    tpr <- (cumsum(y[o]) / sum(y))[last]
    fpr <- (cumsum(!y[o]) / sum(!y))[last]
    threshold <- s[o][last][which.max(tpr - fpr)]
    confusion <- table(factor(s >= threshold, c(FALSE, TRUE)), factor(y, c(FALSE, TRUE)))
    results[[f]] <- c(auc = (sum(rank(s)[y]) - choose(sum(y) + 1, 2)) / (sum(y) * sum(!y)),
                      threshold = threshold, accuracy = sum(diag(confusion)) / sum(confusion))
  }
  colMeans(do.call(rbind, results))
}
scored <- function(n, folds) {
  truth <- runif(n) < 0.4
  list(score = round(rnorm(n, truth), 1), truth = truth, folds = folds)
}
inputs <- function() list(scored(200, 5), scored(30, 1))
large_input <- function() scored(20000, 200)
