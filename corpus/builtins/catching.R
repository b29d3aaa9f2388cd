# Conditions are caught around helpers, local closures, draws, assignments and jumps.
checked_root <- function(v) {
  if (v > 50) stop("too large: ", v)
  if (v > 20) warning("large")
  sqrt(v)
}
kernel <- function(x, shift) {
  failures <- 0L
  noisy <- function(v) checked_root(v + shift) + runif(1)
  out <- numeric(length(x))
  for (i in seq_along(x)) {
    out[i] <- tryCatch({
      root <- noisy(x[i])
      root * 2
    }, error = function(e) {
      failures <<- failures + 1L
      NA_real_
    })
  }
  first <- try(checked_root(x[1]), silent = TRUE)
  calm <- withCallingHandlers(log(x), warning = function(w) invokeRestart("muffleWarning"))
  list(out, failures, inherits(first, "try-error"), calm,
       tryCatch(checked_root(max(x)), condition = function(e) conditionMessage(e)))
}
inputs <- function() list(list(c(1, 4, 9), 1), list(c(60, 30, -4, 2), 0), list(c(2, NA), 1))
