# Code lengths for symbols of given weights.
kernel <- function(weights) {
  groups <- as.list(seq_along(weights))
  bits <- weights * 0
  while (length(groups) > 1) {
    two <- order(weights)[1:2]
    members <- unlist(groups[two])
    bits[members] <- bits[members] + 1
    groups <- c(groups[-two], list(members))
    weights <- c(weights[-two], sum(weights[two]))
  }
  bits
}
inputs <- function() list(list(c(a = 45, b = 13, c = 12, d = 16, e = 9, f = 5)))
