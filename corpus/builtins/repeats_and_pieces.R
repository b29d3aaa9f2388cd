# Repeating, reversing and cutting vectors, and filling new ones.
kernel <- function(x, n) {
  declare(type(x = double(NA)), type(n = integer(1)))
  list(rev(x), head(x, n), head(x, -1), tail(x, n), tail(x, -1), rep(x, n), rep(x, each = n),
       rep(x, seq_along(x)), rep(x, length.out = n), rep(c("a", "b"), times = 2, each = n),
       rep_len(x, n), rep.int(x, n), append(x, 0L, after = n), replace(x, 1, -1),
       numeric(n), logical(n), character(n), vector("list", n), complex(n), raw(n),
       matrix(x, n, 2), matrix(x, ncol = 2, byrow = TRUE), array(x, c(n, 2, 2)))
}
inputs <- function() list(
  list(x = rnorm(6), n = 3L),
  list(x = c(a = 1, b = NA, c = 3), n = 4L),
  list(x = 1, n = 0L),
  list(x = numeric(0), n = 2L),
  list(x = c(1, 2), n = -1L)
)
