# Weighted Gini coefficient, decile shares and poverty rate by region.
gini <- function(x, w) {
  o <- order(x)
  people <- c(0, cumsum(w[o]) / sum(w))
  share <- c(0, cumsum((x * w)[o]) / sum(x * w))
  1 - sum(diff(people) * (head(share, -1) + tail(share, -1)))
}
kernel <- function(income, weight, region) {
  line <- 0.6 * median(income)
  groups <- split(seq_along(income), region)
  by_region <- t(sapply(groups, function(i) {
    c(gini = gini(income[i], weight[i]), poor = weighted.mean(income[i] < line, weight[i]))
  }))
  decile <- cut(rank(income, ties.method = "first"), 10, labels = FALSE)
  list(by_region = by_region, shares = tapply(income * weight, decile, sum) / sum(income * weight))
}
survey <- function(n, regions) {
  list(income = rlnorm(n, 10), weight = runif(n, 1, 3), region = sample(regions, n, TRUE))
}
inputs <- function() list(survey(300, c("north", "south", "west")), survey(12, 1:2))
large_input <- function() survey(50000, 1:3000)
