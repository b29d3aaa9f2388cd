# Mean of the square around each inner pixel.
kernel <- function(image, r) {
  declare(type(image = double(NA, NA)), type(r = integer(1)))
  out <- image
  for (j in (r + 1L):(ncol(image) - r)) {
    for (i in (r + 1L):(nrow(image) - r)) {
      total <- 0
      for (dj in (-r):r) for (di in (-r):r) total <- total + image[i + di, j + dj]
      out[i, j] <- total / (2 * r + 1)^2
    }
  }
  out
}
inputs <- function() {
  lapply(c(small = 24, large = 400), function(n) list(image = matrix(runif(n * n), n), r = 2L))
}
