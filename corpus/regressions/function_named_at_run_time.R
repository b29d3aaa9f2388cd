# A name that was known only at run time was looked up from the base namespace, or refused.
doubled <- function(x) x * 2
kernel <- function(name, x) {
  shifted <- function(x) x + 1
  list(do.call(name, list(x)), do.call(name, as.list(x[1])), sapply(x, name), apply(diag(x), 1, name))
}
inputs <- function() lapply(c("mean", "doubled", "shifted", "print", "runif", "none"), list, c(1, 2))
