# Arguments are evaluated in the order of their use, so one can see what another assigned.
second_first <- function(u, v) {
  v
  u
}
kernel <- function(a) {
  declare(type(a = double(1)))
  second_first(a, a <- 2)
}
inputs <- function() list(list(a = 1))
