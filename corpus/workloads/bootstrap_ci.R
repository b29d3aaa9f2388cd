# Percentile bootstrap interval for a statistic chosen by name.
kernel <- function(x, B, stat = "mean", level = 0.95) {
  declare(type(x = double(NA)), type(B = integer(1)),
          type(stat = character(1)), type(level = double(1)))
  stopifnot(B > 0, level > 0, level < 1)
  x <- x[!is.na(x)]
  reps <- numeric(B)
  for (b in 1:B) {
    xb <- sample(x, replace = TRUE)
    reps[b] <- switch(stat,
      mean = mean(xb),
      median = median(xb),
      sd = sd(xb),
      stop("unknown statistic: ", stat)
    )
  }
  alpha <- (1 - level) / 2
  list(se = sd(reps), ci = quantile(reps, c(alpha, 1 - alpha)))
}
inputs <- function() list(
  list(x = rlnorm(60), B = 400L, stat = "mean", level = 0.95),
  list(x = rnorm(25), B = 150L, stat = "median", level = 0.9),
  list(x = c(2.5, NA, 3.1, 7, 4.4, NA), B = 100L, stat = "sd"),
  list(x = rnorm(5), B = 10L, stat = "mode", level = 0.95),
  list(x = rnorm(5), B = 0L)
)
large_input <- function() {
  list(x = rlnorm(500), B = 8000L, stat = "mean", level = 0.95)
}
