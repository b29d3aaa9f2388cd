# A nearest-neighbour tour improved by reversing segments.
kernel <- function(xy) {
  d <- as.matrix(dist(xy))
  n <- nrow(d)
  tour <- 1
  while (length(tour) < n) {
    rest <- (1:n)[-tour]
    tour <- c(tour, rest[which.min(d[tour[length(tour)], rest])])
  }
  improved <- TRUE
  while (improved) {
    improved <- FALSE
    for (i in 2:(n - 1)) for (j in (i + 1):n) {
      after <- tour[j %% n + 1]
      change <- d[tour[i - 1], tour[j]] + d[tour[i], after] - d[tour[i - 1], tour[i]] - d[tour[j], after]
      if (change < -1e-9) {
        tour[i:j] <- rev(tour[i:j])
        improved <- TRUE
      }
    }
  }
  structure(tour, length = sum(d[cbind(tour, c(tour[-1], tour[1]))]))
}
inputs <- function() list(list(xy = matrix(runif(60), 30)), list(xy = cbind(1:3, c(0, 2, 0))))
large_input <- function() list(xy = matrix(runif(600), 300))
