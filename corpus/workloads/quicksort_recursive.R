# Recursive three-way quicksort with missing values placed last.
qsort <- function(v) {
  if (length(v) <= 1) return(v)
  pivot <- v[ceiling(length(v) / 2)]
  c(qsort(v[v < pivot]), v[v == pivot], qsort(v[v > pivot]))
}
kernel <- function(x, decreasing = FALSE) {
  declare(type(x = double(NA)), type(decreasing = logical(1)))
  missing <- is.na(x)
  sorted <- qsort(x[!missing])
  if (decreasing) sorted <- rev(sorted)
  c(sorted, x[missing])
}
inputs <- function() list(
  list(x = rnorm(1500), decreasing = FALSE),
  list(x = round(runif(400, 0, 20)), decreasing = TRUE),
  list(x = c(b = 2, a = NA, c = -Inf, d = 2, e = NaN)),
  list(x = 7),
  list(x = numeric(0))
)
large_input <- function() {
  list(x = rnorm(2e5), decreasing = FALSE)
}
