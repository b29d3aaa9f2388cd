# Seats by highest averages.
kernel <- function(votes, seats) {
  won <- integer(length(votes))
  names(won) <- names(votes)
  while (sum(won) < seats) {
    best <- which.max(votes / (won + 1))
    won[best] <- won[best] + 1L
  }
  won
}
inputs <- function() list(list(c(red = 5300, blue = 2400, green = 2300), 11L))
