# Each value, handed to a function that tccq does not know.
kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) {
    Sys.sleep(0 * length(x[i + 1])) # bug: subscript-out-of-range
  }
  x
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) {
    Sys.sleep(0 * length(x[i]))
  }
  x
}
