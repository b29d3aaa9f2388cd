# Sobel edge strength of a grey image, split into edge and background by Otsu's threshold.
kernel <- function(image, levels = 64) {
  kx <- outer(c(1, 2, 1), c(-1, 0, 1))
  ky <- t(kx)
  strength <- array(0, dim(image) - 2)
  for (i in seq_len(nrow(strength))) {
    for (j in seq_len(ncol(strength))) {
      patch <- image[i:(i + 2), j:(j + 2)]
      strength[i, j] <- sqrt(sum(patch * kx)^2 + sum(patch * ky)^2)
    }
  }
  breaks <- seq(min(strength), max(strength), length.out = levels + 1)
  p <- tabulate(findInterval(strength, breaks, all.inside = TRUE), levels) / length(strength)
  w <- cumsum(p)
  mu <- cumsum(p * seq_along(p))
  between <- (mu[levels] * w - mu)^2 / (w * (1 - w))
  between[!is.finite(between)] <- 0
  strength > breaks[which.max(between) + 1]
}
inputs <- function() list(
  list(image = matrix(runif(900), 30)),
  list(image = matrix(sample(0:255, 30), 5), levels = 4L)
)
large_input <- function() list(image = matrix(runif(90000), 300))
