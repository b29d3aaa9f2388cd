# Each element of ... is evaluated where it is first used, or never.
kernel <- function(a) {
  declare(type(a = double(1)))
  ignore <- function(...) ...length()
  second <- function(...) ..2
  total <- function(...) {
    cat("in\n")
    sum(...)
  }
  forward <- function(...) total(1, ...)
  repeated <- function(...) {
    s <- 0
    for (i in 1:3) s <- s + sum(...)
    s
  }
  c(ignore(stop("never"), a), second(runif(1), a + runif(1)), forward({
    cat("argument\n")
    a
  }), repeated(runif(1), a * 2))
}
inputs <- function() list(list(2), list(NA_real_))
