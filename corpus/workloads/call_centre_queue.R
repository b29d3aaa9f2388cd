# Waiting times in a queue with several servers, summarised by hour of arrival.
kernel <- function(calls, servers) {
  free <- rep(0, servers)
  wait <- numeric(nrow(calls))
  for (i in seq_len(nrow(calls))) {
    s <- which.min(free)
    start <- max(calls$arrival[i], free[s])
    wait[i] <- start - calls$arrival[i]
    free[s] <- start + calls$duration[i]
  }
  calls$wait <- wait
  hour <- floor(calls$arrival / 60)
  worst <- unlist(lapply(unique(hour), function(h) max(wait[hour == h])))
  list(calls = calls[calls$wait > 0, ], worst = worst, answered = mean(wait < 1 / 3))
}
day <- function(n) data.frame(arrival = cumsum(rexp(n, 2)), duration = rgamma(n, 2, 1))
inputs <- function() list(list(calls = day(400), servers = 5), list(calls = day(1), servers = 1L))
large_input <- function() list(calls = day(20000), servers = 5)
