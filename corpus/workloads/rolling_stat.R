# Right-aligned rolling mean, standard deviation, median or maximum.
kernel <- function(x, width, what = "mean", na_rm = FALSE) {
  declare(type(x = double(NA)), type(width = integer(1)),
          type(what = character(1)), type(na_rm = logical(1)))
  n <- length(x)
  out <- rep(NA_real_, n)
  if (width > n) return(out)
  for (i in width:n) {
    w <- x[(i - width + 1):i]
    out[i] <- switch(what,
      mean = mean(w, na.rm = na_rm),
      sd = stats::sd(w, na.rm = na_rm),
      median = stats::median(w, na.rm = na_rm),
      max = max(w, na.rm = na_rm)
    )
  }
  out
}
inputs <- function() list(
  list(x = cumsum(rnorm(600)), width = 20L, what = "mean", na_rm = FALSE),
  list(x = rnorm(300), width = 10L, what = "sd", na_rm = FALSE),
  list(x = replace(runif(120), c(3, 40, 41), NA), width = 5L, what = "median", na_rm = TRUE),
  list(x = c(1, NA, 3, 2, 8), width = 2L, what = "max"),
  list(x = c(1, 2), width = 5L),
  list(x = numeric(0), width = 1L)
)
large_input <- function() {
  list(x = cumsum(rnorm(1e5)), width = 20L, what = "mean", na_rm = FALSE)
}
