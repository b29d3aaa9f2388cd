# The total of a few integers that the optimiser can work out in advance.
kernel <- function(x) {
  declare(type(x = double(1)))
  axes <- 1:2
  c(6L - sum(axes), mean(axes) * x)
}
inputs <- function() list(list(x = 1))
