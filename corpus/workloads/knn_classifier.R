# Majority vote among the nearest training points.
kernel <- function(train, labels, test, k = 5) {
  classes <- sort(unique(labels))
  predicted <- character(nrow(test))
  for (i in 1:nrow(test)) {
    d <- sqrt(colSums((t(train) - test[i, ])^2))
    nearest <- labels[head(order(d), k)]
    votes <- vapply(classes, function(cl) sum(nearest == cl), integer(1))
    predicted[i] <- names(which.max(votes))
  }
  predicted
}
points <- function(n, m) {
  list(train = matrix(rnorm(n * 4), n), labels = sample(c("oak", "ash", "elm"), n, TRUE),
       test = matrix(rnorm(m * 4), m))
}
inputs <- function() list(points(100, 20), c(points(3, 1), k = 7))
large_input <- function() points(200, 3000)
