# Subscripts and remainders computed in doubles that are usually whole, on a flag vector with gaps.
kernel <- function(x, shift, m) {
  declare(type(x = double(NA)), type(shift = double(1)), type(m = double(1)))
  out <- double(40)
  seen <- logical(20)
  for (i in 1:40) out[i] <- x[i + shift] %% m + x[i] %/% 4 + (1 / shift) * (i == 1)
  for (i in 1:40) seen[i %/% 2 + shift + 1] <- x[i] > 0
  count <- 0
  for (i in 1:30) count <- count + if (is.na(seen[i])) 100 else seen[i]
  c(out, count)
}
inputs <- function() {
  x <- round(rnorm(60) * 50)
  list(list(x, 3, 7), list(x, 2.5, 7), list(x, -0, 2), list(x / 8, 4, 0.3), list(x, 25, -3),
       list(replace(x, c(5, 9, 11), c(NA, 2^60, -0)), 1, 3), list(x, 1, 0))
}
