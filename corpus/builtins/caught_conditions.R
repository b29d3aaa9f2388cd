# Errors and warnings of pure code that the kernel catches or silences.
kernel <- function(m, s) {
  declare(type(m = double(n, n)), type(s = character(NA)))
  inverse <- tryCatch(solve(m), error = function(e) NULL)
  list(if (is.null(inverse)) NA else inverse * 2, suppressWarnings(as.numeric(s)) + 1,
       tryCatch(log(m), warning = function(w) conditionMessage(w)))
}
inputs <- function() list(
  list(m = diag(2) + 1, s = c("1.5", "2")),
  list(m = matrix(-1, 2, 2), s = c("one", "2"))
)
