# Number of ways to make each amount up to a target from a set of coin values.
kernel <- function(coins, target) {
  declare(type(coins = integer(NA)), type(target = integer(1)))
  ways <- integer(target + 1L)
  ways[1] <- 1L
  for (coin in coins) {
    if (coin > target) next
    for (amount in coin:target) {
      ways[amount + 1] <- ways[amount + 1] + ways[amount + 1 - coin]
    }
  }
  ways
}
inputs <- function() list(
  list(coins = c(1L, 2L, 5L, 10L, 20L, 50L, 100L), target = 500L),
  list(coins = c(4L, 7L, 90L), target = 40L),
  list(coins = 1:60, target = 200L),
  list(coins = integer(0), target = 3L),
  list(coins = 5L, target = 0L)
)
large_input <- function() {
  list(coins = c(1L, 250L, 1000L, 5000L, 20000L), target = 400000L)
}
