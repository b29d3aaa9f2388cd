# Means of three neighbours.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 3) return(numeric(0))
  out <- numeric(length(x) - 2)
  for (i in seq_along(out)) out[i] <- mean(x[i:i + 2]) # bug: misplaced-parenthesis
  out
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 3) return(numeric(0))
  out <- numeric(length(x) - 2)
  for (i in seq_along(out)) out[i] <- mean(x[i:(i + 2)])
  out
}
