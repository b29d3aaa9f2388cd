# Connected components, degrees and local clustering of an undirected graph given as an edge list.
kernel <- function(from, to, n) {
  neighbours <- vector("list", n)
  for (e in seq_along(from)) {
    neighbours[[from[e]]] <- union(neighbours[[from[e]]], to[e])
    neighbours[[to[e]]] <- union(neighbours[[to[e]]], from[e])
  }
  component <- rep(NA_integer_, n)
  count <- 0L
  while (anyNA(component)) {
    count <- count + 1L
    queue <- which(is.na(component))[1]
    while (length(queue)) {
      v <- queue[1]
      queue <- queue[-1]
      if (!is.na(component[v])) next
      component[v] <- count
      queue <- c(queue, neighbours[[v]])
    }
  }
  clustering <- vapply(neighbours, function(near) {
    k <- length(near)
    if (k < 2) return(0)
    links <- 0
    for (u in near) links <- links + length(intersect(neighbours[[u]], near))
    links / (k * (k - 1))
  }, numeric(1))
  list(component = component, degree = lengths(neighbours), clustering = clustering)
}
graph <- function(n, m) list(from = sample(n, m, TRUE), to = sample(n, m, TRUE), n = n)
inputs <- function() list(graph(60L, 120), graph(3L, 0))
large_input <- function() graph(3000L, 9000)
