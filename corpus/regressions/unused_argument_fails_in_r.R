# An argument that was evaluated early raised the error of a call left to R, though R never needs it.
count_down <- function(k, unused) if (k <= 0L) k else count_down(k - 1L, unused)
total <- function(n, unused) {
  s <- 0
  for (i in seq_len(n)) if (i > 99L) s <- s + unused
  s
}
kernel <- function(x, y) list(count_down(2L, bw.nrd0(x)), total(length(x), bw.nrd0(y)))
inputs <- function() list(list(c(1, 2), c(1, 3)), list(1, c(1, 3)), list(c(1, 2), 1))
