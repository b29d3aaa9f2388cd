# A random walk.
kernel <- function(n) {
  if (n < 2) return(0)
  path <- numeric(n)
  for (t in 1:n) path[t] <- path[t - 1] + rnorm(1) # bug: subscript-zero
  path
}
corrected <- function(n) {
  if (n < 2) return(0)
  path <- numeric(n)
  for (t in 2:n) path[t] <- path[t - 1] + rnorm(1)
  path
}
