# Setting dim to NULL drops names too, even where there was no dim.
kernel <- function(x) {
  dim(x) <- NULL
  x
}
inputs <- function() list(
  list(x = structure(c(a = 1, b = 2), unit = "m")),
  list(x = list(a = 1, b = "x")),
  list(x = matrix(1:2, 1, dimnames = list("r", c("a", "b"))))
)
