# Row names that came from sapply() have names themselves, and R passes those on.
kernel <- function(m) list(rownames(m), cbind(m, k = 1))
inputs <- function() list(
  list(m = matrix(c(1, 2), 2, dimnames = list(c("a", "b"), NULL))),
  list(m = matrix(c(1, 2), 2, dimnames = list(c(p = "a", q = "b"), NULL)))
)
