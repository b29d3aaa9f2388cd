# A body that jumps, or a handler that prints, costs a replay only when there is a condition.
kernel <- function(m) {
  for (ridge in c(0, 1)) {
    tryCatch(return(solve(m + diag(ridge, nrow(m)))), error = function(e) cat("singular\n"))
  }
}
inputs <- function() list(list(diag(2) + 1), list(matrix(1, 2, 2)))
