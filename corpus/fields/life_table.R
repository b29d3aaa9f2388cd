# Life expectancy from death rates.
kernel <- function(mx) {
  n <- length(mx)
  qx <- mx / (1 + mx / 2)
  qx[n] <- 1
  lx <- 1e5 * cumprod(c(1, 1 - qx[-n]))
  lived <- lx * (1 - qx / 2)
  data.frame(age = seq_len(n) - 1L, lx = lx, ex = rev(cumsum(rev(lived))) / lx)
}
inputs <- function() list(list(exp(-7 + 0.08 * 0:90)))
