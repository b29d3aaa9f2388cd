# Ratings after a season of games.
kernel <- function(home, away, result, k = 20) {
  teams <- sort(union(home, away))
  rating <- setNames(rep(1500, length(teams)), teams)
  for (g in seq_along(home)) {
    expected <- 1 / (1 + 10^((rating[away[g]] - rating[home[g]]) / 400))
    change <- k * (result[g] - expected)
    rating[home[g]] <- rating[home[g]] + change
    rating[away[g]] <- rating[away[g]] - change
  }
  sort(rating, decreasing = TRUE)
}
inputs <- function() list(list(c("a", "b", "c", "a"), c("b", "c", "a", "c"), c(1, 0.5, 0, 1)))
