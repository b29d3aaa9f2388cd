# Turning points of a load history and their ranges.
kernel <- function(load) {
  slope <- sign(diff(load))
  peaks <- load[c(TRUE, slope[-1] != slope[-length(slope)], TRUE)]
  ranges <- abs(diff(peaks))
  list(cycles = length(ranges) / 2, damage = sum(ranges^3), bins = table(cut(ranges, 3, labels = FALSE)))
}
inputs <- function() list(list(cumsum(rnorm(200))))
