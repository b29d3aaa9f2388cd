# seq() in each of its forms, where the type and the last element depend on the values.
kernel <- function(from, to, by, n) {
  declare(type(from = double(1)), type(to = double(1)), type(by = double(1)), type(n = integer(1)))
  list(seq(n), seq(from, to), seq(from, to, by), seq(0L, n, by = 2L), seq(n, 0, by = -2),
       seq(from, to, length.out = n), seq(1L, 10L, length.out = n), seq(from, length.out = n),
       seq(to = to, by = by, length.out = n), seq(2L, by = 3L, length.out = n),
       seq.int(from, to, by), seq.int(from, to, length.out = n), sequence(c(n, 2L)))
}
inputs <- function() list(
  list(from = 0, to = 0.3, by = 0.1, n = 4L),
  list(from = 5, to = -1, by = -1, n = 3L),
  list(from = 2, to = 2, by = 0, n = 1L),
  list(from = -1e3, to = 1e3, by = 3e3, n = 0L),
  list(from = 1, to = 2, by = -1, n = 2L),
  list(from = 1, to = NA_real_, by = 1, n = 2L)
)
