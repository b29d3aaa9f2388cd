# Ways to place queens that do not attack each other.
kernel <- function(n, placed = integer()) {
  row <- length(placed) + 1
  if (row > n) return(1)
  total <- 0
  for (column in setdiff(1:n, placed)) {
    if (all(abs(placed - column) != row - seq_along(placed))) total <- total + kernel(n, c(placed, column))
  }
  total
}
inputs <- function() list(list(6L))
