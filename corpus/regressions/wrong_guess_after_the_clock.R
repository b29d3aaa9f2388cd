# Reading the clock forbade a restart, so any wrong guess of a type after it was an error.
kernel <- function(x) {
  started <- Sys.time()
  pieces <- sapply(x, seq_len)
  list(pieces, late = difftime(Sys.time(), started, units = "days") > 1)
}
inputs <- function() list(list(c(1, 2, 3)))
