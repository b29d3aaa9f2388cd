# R dispatched from the base namespace, where it saw only global and registered methods.
metres <- function(x) structure(x, class = "metres")
`*.metres` <- function(a, b) metres(unclass(a) * unclass(b) + 1)
Ops.metres <- function(e1, e2) .Generic
Math.metres <- function(x, ...) .Generic
Summary.metres <- function(..., na.rm) .Generic
`[.metres` <- function(x, i) metres(-NextMethod())
`$.metres` <- function(x, name) name
`$<-.metres` <- function(x, name, value) metres(value)
length.metres <- function(x) 99L
format.metres <- function(x, ...) paste(unclass(x), "m")
as.double.metres <- function(x, ...) 0
kernel <- function(x) {
  rev.metres <- function(x) "reversed"
  m <- metres(x)
  changed <- m
  changed$field <- 7
  list(m * m, m + 1, 2 < m, sqrt(m), cumsum(m), max(m), m[2], m$unit, changed, length(m),
       format(m), as.numeric(m), rev(m), round(m), abs(m), range(m))
}
inputs <- function() list(list(c(1, 4, 9)))
