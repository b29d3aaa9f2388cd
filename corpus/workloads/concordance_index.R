# Harrell's concordance between risk scores and censored survival times.
kernel <- function(time, status, risk) {
  declare(type(time = double(n)), type(status = integer(n)), type(risk = double(n)))
  agree <- 0
  usable <- 0
  for (i in seq_along(time)) {
    if (status[i] == 0) next
    for (j in seq_along(time)) {
      if (time[j] > time[i]) {
        usable <- usable + 1
        if (risk[i] > risk[j]) {
          agree <- agree + 1
        } else if (risk[i] == risk[j]) {
          agree <- agree + 0.5
        }
      }
    }
  }
  agree / usable
}
inputs <- function() {
  risk <- rnorm(150)
  list(
    list(time = rexp(150, exp(risk)), status = rbinom(150, 1, 0.7), risk = risk),
    list(time = ceiling(runif(40, 0, 6)), status = rbinom(40, 1, 0.5), risk = round(risk[1:40])),
    list(time = c(1, 2, 3), status = c(0L, 0L, 0L), risk = c(3, 2, 1)),
    list(time = c(1, 2, 3), status = c(1L, 1L, 0L), risk = c(3, NA, 1)),
    list(time = numeric(0), status = integer(0), risk = numeric(0))
  )
}
large_input <- function() {
  risk <- rnorm(2000)
  list(time = rexp(2000, exp(risk)), status = rbinom(2000, 1, 0.7), risk = risk)
}
