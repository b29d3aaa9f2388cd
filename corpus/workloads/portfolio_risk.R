# Rolling minimum-variance portfolio with a shrunk covariance, and its value at risk.
kernel <- function(returns, window = 30, shrink = 0.2, level = 0.05) {
  k <- ncol(returns)
  realised <- var_limit <- rep(NA_real_, nrow(returns))
  for (t in (window + 1):nrow(returns)) {
    past <- returns[(t - window):(t - 1), ]
    S <- cov(past)
    S <- (1 - shrink) * S + shrink * diag(diag(S))
    w <- solve(S, rep(1, k))
    w <- w / sum(w)
    realised[t] <- sum(w * returns[t, ])
    var_limit[t] <- quantile(past %*% w, level)
  }
  breaches <- sum(realised < var_limit, na.rm = TRUE)
  top <- eigen(cor(returns), symmetric = TRUE)
  list(weights = w, sharpe = mean(realised, na.rm = TRUE) / sd(realised, na.rm = TRUE) * sqrt(252),
       p_value = pbinom(breaches - 1, sum(!is.na(realised)), level, lower.tail = FALSE),
       market_share = top$values[1] / sum(top$values))
}
market <- function(n) {
  matrix(rnorm(n * 4, 0.001, 0.02), n, dimnames = list(NULL, c("oil", "gold", "tech", "bond")))
}
inputs <- function() {
  list(list(returns = market(70)), list(returns = unname(market(12)), window = 3, shrink = 0),
       list(returns = market(10)))
}
large_input <- function() list(returns = market(2000))
