# Days on which a crop reaches each stage.
kernel <- function(low, high, stages, base = 10) {
  heat <- cumsum(pmax((pmin(high, 30) + pmax(low, base)) / 2 - base, 0))
  sapply(stages, function(s) if (any(heat >= s)) min(which(heat >= s)) else NA)
}
inputs <- function() list(list(runif(120, 2, 14), runif(120, 15, 34), c(100, 400, 5000)))
