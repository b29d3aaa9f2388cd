# Shortest distances from the first node, by repeated passes over an edge list.
kernel <- function(from, to, cost, nodes) {
  declare(type(from = integer(m)), type(to = integer(m)), type(cost = double(m)), type(nodes = integer(1)))
  dist <- double(nodes) + 1e9
  dist[1] <- 0
  for (pass in 1:20) {
    for (e in seq_along(from)) {
      through <- dist[from[e]] + cost[e]
      if (through < dist[to[e]]) dist[to[e]] <- through
    }
  }
  dist
}
inputs <- function() {
  lapply(c(small = 30L, large = 10000L), function(n) {
    list(from = sample.int(n, 8 * n, TRUE), to = sample.int(n, 8 * n, TRUE), cost = runif(8 * n), nodes = n)
  })
}
