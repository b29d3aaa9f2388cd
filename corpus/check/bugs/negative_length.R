# A mean, or zero for no values.
kernel <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) < 0) return(0) # bug: dead-branch
  mean(x)
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  if (length(x) == 0) return(0)
  mean(x)
}
