# Best value within a weight limit, by one row of the table at a time.
kernel <- function(weight, value, capacity) {
  declare(type(weight = integer(n)), type(value = double(n)), type(capacity = integer(1)))
  best <- double(capacity + 1L)
  for (item in seq_along(weight)) {
    for (room in capacity:weight[item]) {
      taken <- best[room - weight[item] + 1L] + value[item]
      if (taken > best[room + 1L]) best[room + 1L] <- taken
    }
  }
  best[capacity + 1L]
}
inputs <- function() {
  lapply(c(small = 20L, large = 400L), function(n) {
    list(weight = sample.int(5L * n, n, TRUE), value = runif(n), capacity = 25L * n)
  })
}
