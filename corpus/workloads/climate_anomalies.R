# Monthly anomalies of a gridded series, their area mean, and the trend of each cell.
kernel <- function(field, lat) {
  months <- dim(field)[3]
  month <- (seq_len(months) - 1) %% 12 + 1
  anomaly <- field
  for (m in unique(month)) {
    normal <- apply(field[, , month == m, drop = FALSE], c(1, 2), mean, na.rm = TRUE)
    anomaly[, , month == m] <- sweep(field[, , month == m, drop = FALSE], c(1, 2), normal)
  }
  w <- matrix(cos(lat * pi / 180), dim(field)[1], dim(field)[2], byrow = TRUE)
  global <- apply(anomaly, 3, function(a) sum(a * w, na.rm = TRUE) / sum(w[!is.na(a)]))
  time <- seq_len(months) - (months + 1) / 2
  trend <- apply(anomaly, 1:2, function(a) 120 * sum(a * time, na.rm = TRUE) / sum(time^2))
  list(global = global, trend = trend, zonal = rowMeans(colMeans(anomaly, na.rm = TRUE)))
}
grid_of <- function(nx, ny, months) {
  field <- array(rnorm(nx * ny * months), c(nx, ny, months))
  list(field = replace(field, sample(length(field), 5), NA), lat = seq(-80, 80, length.out = ny))
}
inputs <- function() list(grid_of(6, 4, 36), grid_of(2, 2, 24))
large_input <- function() grid_of(48, 24, 120)
