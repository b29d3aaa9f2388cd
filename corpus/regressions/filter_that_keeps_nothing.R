# A filter whose test folds to FALSE has no count for lanes to advance.
kernel <- function(x) {
  declare(type(x = integer(NA)))
  x[x < x]
}
inputs <- function() list(list(x = 1:40), list(x = c(1L, NA)))
