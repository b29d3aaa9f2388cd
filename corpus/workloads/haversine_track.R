# Cumulative great-circle distance in kilometres along a GPS track.
to_rad <- function(deg) deg * pi / 180
haversine <- function(lat1, lon1, lat2, lon2, radius = 6371) {
  h <- sin(to_rad(lat2 - lat1) / 2)^2 +
    cos(to_rad(lat1)) * cos(to_rad(lat2)) * sin(to_rad(lon2 - lon1) / 2)^2
  2 * radius * asin(pmin(1, sqrt(h)))
}
kernel <- function(lat, lon) {
  declare(type(lat = double(n)), type(lon = double(n)))
  n <- length(lat)
  if (n < 2) return(numeric(n))
  legs <- haversine(lat[-n], lon[-n], lat[-1], lon[-1])
  base::cumsum(c(0, legs))
}
inputs <- function() list(
  list(lat = 48 + cumsum(rnorm(2000, 0, 0.01)), lon = 11 + cumsum(rnorm(2000, 0, 0.01))),
  list(lat = c(0, 0, 90), lon = c(0, 180, 0)),
  list(lat = c(51.5, 48.9, NA, 41.9), lon = c(-0.1, 2.35, 7, 12.5)),
  list(lat = 10, lon = 20),
  list(lat = numeric(0), lon = numeric(0))
)
large_input <- function() {
  list(lat = 48 + cumsum(rnorm(2e6, 0, 0.001)), lon = 11 + cumsum(rnorm(2e6, 0, 0.001)))
}
