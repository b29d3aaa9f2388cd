# A factory's argument is evaluated when its closure first needs it, not when the factory returns.
adder <- function(amount) function(v) v + amount
counter <- function(start) {
  current <- function() start
  list(current = current)
}
kernel <- function(a, b) {
  declare(type(a = double(1)), type(b = double(1)))
  add <- adder(a)
  count <- counter(b)
  a <- a * 10
  b <- b * 100
  first <- add(count$current())
  a <- 0
  c(first, add(1))
}
inputs <- function() list(list(a = 1, b = 2))
