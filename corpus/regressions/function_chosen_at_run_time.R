# Which function a variable holds may depend on the arguments, and it may hold none.
kernel <- function(x, shape, rounds) {
  declare(type(x = double(NA)), type(shape = character(1)), type(rounds = integer(1)))
  calls <- 0L
  weigh <- switch(shape,
    box = function(u) as.numeric(abs(u) < 1),
    bell = dnorm,
    counted = function(u) {
      calls <<- calls + 1L
      u * calls
    }
  )
  if (is.null(weigh)) return(NA_real_)
  pick <- if (rounds > 1L) max else min
  total <- 0
  for (i in seq_len(rounds)) {
    total <- total + pick(sapply(x, weigh))
    if (i == 2L) pick <- sum
  }
  c(total, calls)
}
inputs <- function() {
  lapply(c("bell", "box", "counted", "none"), function(shape) list(c(0.5, -2, 1), shape, nchar(shape) - 2L))
}
