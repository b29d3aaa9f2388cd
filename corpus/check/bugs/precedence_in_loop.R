# Steps between neighbours.
kernel <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(0)
  total <- 0
  for (i in 1:n - 1) { # bug: colon-precedence
    total <- total + abs(x[i + 1] - x[i])
  }
  total
}
corrected <- function(x) {
  declare(type(x = double(NA)))
  n <- length(x)
  if (n < 2) return(0)
  total <- 0
  for (i in 1:(n - 1)) {
    total <- total + abs(x[i + 1] - x[i])
  }
  total
}
