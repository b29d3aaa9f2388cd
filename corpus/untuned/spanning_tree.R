# Weight of the minimum spanning tree of points in the plane.
kernel <- function(x, y) {
  declare(type(x = double(n)), type(y = double(n)))
  cost <- (x - x[1])^2 + (y - y[1])^2
  joined <- logical(length(x))
  joined[1] <- TRUE
  total <- 0
  for (step in 2:length(x)) {
    u <- 1L
    least <- 1e300
    for (v in seq_along(x)) {
      if (!joined[v]) {
        if (cost[v] < least) {
          least <- cost[v]
          u <- v
        }
      }
    }
    joined[u] <- TRUE
    total <- total + sqrt(least)
    for (v in seq_along(x)) cost[v] <- min(cost[v], (x[v] - x[u])^2 + (y[v] - y[u])^2)
  }
  total
}
inputs <- function() lapply(c(small = 40, large = 1500), function(n) list(x = runif(n), y = runif(n)))
