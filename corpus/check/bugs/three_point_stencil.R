# A three-point smoother.
kernel <- function(u) {
  declare(type(u = double(NA)))
  v <- u
  if (length(u) < 3) return(v)
  for (i in 2:length(u)) {
    v[i] <- (u[i - 1] + u[i] + u[i + 1]) / 3 # bug: subscript-out-of-range
  }
  v
}
corrected <- function(u) {
  declare(type(u = double(NA)))
  v <- u
  if (length(u) < 3) return(v)
  for (i in 2:(length(u) - 1)) {
    v[i] <- (u[i - 1] + u[i] + u[i + 1]) / 3
  }
  v
}
