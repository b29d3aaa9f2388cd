# Lloyd's k-means from randomly chosen starting rows.
kernel <- function(X, k, max_iter = 50L) {
  declare(type(X = double(n, p)), type(k = integer(1)), type(max_iter = integer(1)))
  n <- nrow(X)
  if (k > n) stop("more clusters than points")
  centers <- X[sample(n, k), , drop = FALSE]
  cluster <- integer(n)
  d2 <- matrix(0, n, k)
  for (iter in seq_len(max_iter)) {
    for (j in 1:k) d2[, j] <- rowSums(sweep(X, 2, centers[j, ])^2)
    nearest <- apply(d2, 1, which.min)
    if (all(nearest == cluster)) break
    cluster <- nearest
    for (j in 1:k) {
      if (any(cluster == j)) centers[j, ] <- colMeans(X[cluster == j, , drop = FALSE])
    }
  }
  list(cluster = cluster, centers = centers, size = tabulate(cluster, k),
       within_ss = sum(d2[cbind(1:n, cluster)]), iterations = iter)
}
inputs <- function() list(
  list(X = rbind(matrix(rnorm(120), 60), matrix(rnorm(120, 4), 60)), k = 3L, max_iter = 50L),
  list(X = cbind(len = runif(40), wid = runif(40), ht = runif(40)), k = 4L),
  list(X = matrix(c(1, 2), 1), k = 1L),
  list(X = matrix(rnorm(4), 2), k = 3L)
)
large_input <- function() {
  list(X = matrix(rnorm(20000), 5000), k = 6L, max_iter = 25L)
}
