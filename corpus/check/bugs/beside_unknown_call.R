# A trace, with a call that tccq does not know.
kernel <- function(x) {
  declare(type(x = double(NA)))
  started <- Sys.getenv("STARTED")
  on.exit(message(started))
  total <- 0
  for (i in seq_along(x)) total <- total + x[i + 1] # bug: subscript-out-of-range
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  started <- Sys.getenv("STARTED")
  on.exit(message(started))
  total <- 0
  for (i in seq_along(x)) total <- total + x[i]
  total
}
