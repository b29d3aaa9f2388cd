# Spreads an image's grey levels evenly.
kernel <- function(image) {
  share <- cumsum(tabulate(image + 1L, 256)) / length(image)
  image[] <- as.integer(floor(255 * share[image + 1L]))
  image
}
inputs <- function() list(list(matrix(rbinom(400, 255, 0.3), 20)))
