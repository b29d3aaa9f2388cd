# cor() of one matrix warns of a constant column, unless it is first and all others have NA.
kernel <- function(m) cor(m)
inputs <- function() {
  list(list(m = cbind(c(NaN, 0), c(0, 0))), list(m = cbind(c(0, 0), c(NaN, 0))),
       list(m = cbind(c(0, 0), c(NA, 0), c(1, 2))))
}
