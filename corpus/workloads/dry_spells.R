# Lengths of dry spells in each year of daily rainfall.
kernel <- function(rain, year, threshold = 1) {
  years <- sort(unique(year))
  out <- NULL
  for (y in years) {
    runs <- rle(rain[year == y] < threshold)
    dry <- runs$lengths[runs$values]
    out <- rbind(out, c(year = y, spells = length(dry), longest = max(0, dry), mean = mean(dry)))
  }
  out
}
inputs <- function() list(
  list(rain = rexp(1460, 0.5), year = rep(2001:2004, each = 365)),
  list(rain = c(5, 6, 0, 0), year = c(1L, 1L, 2L, 2L), threshold = 0.5),
  list(rain = c(0, NA, 0), year = c(1L, 1L, 1L)),
  list(rain = numeric(0), year = integer(0))
)
large_input <- function() list(rain = rexp(36500, 0.5), year = rep(1901:2000, each = 365))
