# Best revenue from cutting a rod of each length.
kernel <- function(price) {
  declare(type(price = double(NA)))
  best <- double(length(price) + 1L)
  for (len in seq_along(price)) {
    q <- 0
    for (cut in 1:len) q <- max(q, price[cut] + best[len - cut + 1])
    best[len + 1] <- q
  }
  best
}
inputs <- function() lapply(c(small = 60, large = 2500), function(n) list(price = cumsum(runif(n))))
