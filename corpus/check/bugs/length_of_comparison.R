# A mean that is 0 for no values.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (length(x == 0)) return(0) # bug: misplaced-parenthesis
  sum(x) / length(x)
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) == 0) return(0)
  sum(x) / length(x)
}
