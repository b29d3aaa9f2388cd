# Joins bookings that overlap.
kernel <- function(bookings) {
  bookings <- bookings[order(bookings$from), ]
  merged <- list()
  for (i in seq_len(nrow(bookings))) {
    last <- length(merged)
    if (last && bookings$from[i] <= merged[[last]]$to) {
      merged[[last]]$to <- max(merged[[last]]$to, bookings$to[i])
    } else {
      merged[[last + 1]] <- list(from = bookings$from[i], to = bookings$to[i])
    }
  }
  sapply(merged, function(m) m$to - m$from)
}
inputs <- function() list(list(data.frame(from = c(9, 1, 2, 15), to = c(12, 3, 6, 16))))
