# Elo ratings and the final table of a league, from match results between named teams.
kernel <- function(home, away, home_goals, away_goals, k = 20) {
  teams <- sort(union(home, away))
  elo <- setNames(rep(1500, length(teams)), teams)
  table <- matrix(0L, length(teams), 3, dimnames = list(teams, c("points", "for", "against")))
  for (m in seq_along(home)) {
    pair <- c(home[m], away[m])
    goals <- c(home_goals[m], away_goals[m])
    result <- (sign(diff(rev(goals))) + 1) / 2
    expected <- 1 / (1 + 10^((elo[[away[m]]] - elo[[home[m]]]) / 400))
    elo[pair] <- elo[pair] + k * (result - expected) * c(1, -1)
    points <- ifelse(goals > rev(goals), 3L, ifelse(goals == rev(goals), 1L, 0L))
    table[pair, ] <- table[pair, ] + cbind(points, goals, rev(goals))
  }
  place <- order(-table[, "points"], table[, "against"] - table[, "for"])
  cbind(table, elo = round(elo))[place, ]
}
season <- function(n) {
  pairs <- replicate(n, sample(LETTERS[1:12], 2))
  list(home = pairs[1, ], away = pairs[2, ], home_goals = rpois(n, 1.5), away_goals = rpois(n, 1.1))
}
inputs <- function() list(season(130), c(season(1), k = 32))
large_input <- function() season(20000)
