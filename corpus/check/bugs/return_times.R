# A percentage.
kernel <- function(part, whole) {
  return(part / whole) * 100 # bug: misplaced-parenthesis
}
corrected <- function(part, whole) {
  return(part / whole * 100)
}
