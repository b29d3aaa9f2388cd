# In c(), the tag of a NULL gives the result names only if it is the first argument's.
kernel <- function(x, keep) {
  y <- if (keep) x
  list(c(k = NULL, x), c(x, k = NULL), c(NULL, k = NULL, x), c(k = y, x), c(x, k = y))
}
inputs <- function() list(list(x = c(1, 2), keep = TRUE), list(x = c(1, 2), keep = FALSE))
