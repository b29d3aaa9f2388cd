# A cohort projection with a Leslie matrix, and the life table behind it.
kernel <- function(mortality, fertility, population, years = 50) {
  k <- length(mortality)
  q <- pmin(mortality / (1 + mortality / 2), 1)
  alive <- head(cumprod(c(1, 1 - q)), -1)
  lived <- alive * (1 - q / 2)
  life <- data.frame(age = 0:(k - 1), alive, expectancy = rev(cumsum(rev(lived))) / alive)
  leslie <- rbind(fertility, cbind(diag(lived[-1] / lived[-k]), 0))
  history <- Reduce(function(n, year) drop(leslie %*% n), seq_len(years), population,
                    accumulate = TRUE)
  totals <- sapply(history, sum)
  list(life = life, growth = tail(totals[-1] / totals[-length(totals)], 1),
       shares = unname(prop.table(history[[length(history)]])))
}
cohort <- function(k, years) {
  list(mortality = 0.002 * exp(seq(0, 5, length.out = k)), fertility = dnorm(1:k, k / 3, k / 10),
       population = rep(1000, k), years = years)
}
inputs <- function() list(cohort(20, 30), cohort(3, 1))
large_input <- function() cohort(10, 30000)
