# Pulls of each arm under Thompson sampling.
kernel <- function(chance, rounds) {
  wins <- losses <- rep(1, length(chance))
  for (round in seq_len(rounds)) {
    arm <- which.max(rbeta(length(chance), wins, losses))
    if (rbinom(1, 1, chance[arm])) wins[arm] <- wins[arm] + 1 else losses[arm] <- losses[arm] + 1
  }
  prop.table(wins + losses - 2)
}
inputs <- function() list(list(c(0.2, 0.5, 0.55), 300L))
