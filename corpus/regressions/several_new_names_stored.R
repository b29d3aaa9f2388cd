# A name that is not there yet is no NA subscript, however many values are stored.
kernel <- function(x, keys) {
  x[keys] <- c(7, 8, 9)
  x
}
inputs <- function() list(
  list(x = c(a = 1, b = 2, c = 3), keys = c("c", "a", "b")),
  list(x = c(a = 1, b = 2), keys = c("q", "q", "a")),
  list(x = c(1, 2), keys = c("p", NA, ""))
)
