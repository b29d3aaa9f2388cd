# Medians, quantiles and spreads of sliding windows.
kernel <- function(x, width) {
  declare(type(x = double(NA)), type(width = integer(1)))
  out <- matrix(0, max(0, length(x) - width + 1), 5)
  for (i in seq_len(nrow(out))) {
    w <- x[i - 1 + seq_len(width)]
    out[i, ] <- c(median(w), quantile(w, 0.9, na.rm = TRUE), mad(w), sd(w), cor(w, seq_along(w)))
  }
  list(out, quantile(x, na.rm = TRUE))
}
inputs <- function() {
  list(list(x = rnorm(60), width = 7L), list(x = c(2, 2, 2, 2, NA, 1, Inf, 3), width = 4L),
       list(x = c(0, -1 / Inf, 0, 1), width = 3L), list(x = numeric(), width = 1L))
}
