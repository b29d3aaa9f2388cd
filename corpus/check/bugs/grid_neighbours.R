# One step of diffusion on a grid.
kernel <- function(u) {
  declare(type(u = double(NA, NA)))
  if (nrow(u) < 3 || ncol(u) < 3) return(u)
  v <- u
  for (i in 2:(nrow(u) - 1)) {
    for (j in 2:ncol(u) - 1) {
      v[i, j] <- (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) / 4 # bug: subscript-zero
    }
  }
  v
}
corrected <- function(u) {
  declare(type(u = double(NA, NA)))
  if (nrow(u) < 3 || ncol(u) < 3) return(u)
  v <- u
  for (i in 2:(nrow(u) - 1)) {
    for (j in 2:(ncol(u) - 1)) {
      v[i, j] <- (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) / 4
    }
  }
  v
}
