# A scaled mean, without declarations.
kernel <- function(x, w) {
  weighted <- 0
  for (i in seq_along(x)) weighted <- weighted + x[i] * w
  wieghted / length(x) # bug: use-before-assignment
}
corrected <- function(x, w) {
  weighted <- 0
  for (i in seq_along(x)) weighted <- weighted + x[i] * w
  weighted / length(x)
}
