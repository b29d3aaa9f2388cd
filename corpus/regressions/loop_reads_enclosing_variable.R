# The first trip reads the enclosing variable, and the later ones the local that it made.
kernel <- function(x) {
  declare(type(x = double(NA)))
  k <- 10
  add <- function() {
    for (w in x) k <- k + w
    k
  }
  c(add(), k)
}
inputs <- function() list(list(c(1, 2, 3)), list(double()))
