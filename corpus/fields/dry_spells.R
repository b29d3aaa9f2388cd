# Longest run of dry days in each year.
kernel <- function(rain, year) {
  longest <- function(v) {
    runs <- rle(v < 0.1)
    if (!any(runs$values)) 0L else max(runs$lengths[runs$values])
  }
  spells <- vapply(split(rain, year), longest, integer(1))
  message("longest spell: ", max(spells), " days")
  spells
}
inputs <- function() list(list(rexp(90) * rbinom(90, 1, 0.4), rep(2001:2003, each = 30)))
