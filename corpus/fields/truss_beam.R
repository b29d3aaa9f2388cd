# Deflection of a chain of springs under a load.
kernel <- function(stiffness, load) {
  n <- length(stiffness) + 1
  global <- matrix(0, n, n)
  for (e in seq_along(stiffness)) {
    ends <- c(e, e + 1)
    global[ends, ends] <- global[ends, ends] + stiffness[e] * matrix(c(1, -1, -1, 1), 2)
  }
  c(0, solve(global[-1, -1], replace(numeric(n - 1), n - 1, load)))
}
inputs <- function() list(list(c(100, 250, 80, 120), 5))
