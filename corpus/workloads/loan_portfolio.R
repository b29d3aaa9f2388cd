# Monthly cash flows of amortising loans with prepayment, and their yield by bisection.
kernel <- function(loans, prepay = 0.005) {
  horizon <- max(loans$term)
  flows <- mapply(function(amount, rate, term) {
    r <- rate / 12
    balance <- amount * (1 - ((1 + r)^(0:term) - 1) / ((1 + r)^term - 1)) * (1 - prepay)^(0:term)
    cash <- head(balance, -1) * r - diff(balance)
    length(cash) <- horizon
    replace(cash, is.na(cash), 0)
  }, loans$amount, loans$rate, loans$term)
  total <- rowSums(flows)
  bounds <- c(0, 1)
  while (diff(bounds) > 1e-10) {
    mid <- mean(bounds)
    bounds[1 + (sum(total / (1 + mid / 12)^seq_along(total)) < sum(loans$amount))] <- mid
  }
  by_year <- colSums(matrix(c(total, rep(0, -horizon %% 12)), nrow = 12))
  list(yield = mid, by_year = by_year, life = with(loans, sum(amount * term) / sum(amount)))
}
book <- function(n) {
  data.frame(amount = rlnorm(n, 9), rate = runif(n, 0.03, 0.1), term = sample(6:36, n, TRUE))
}
inputs <- function() list(list(loans = book(30)), list(loans = book(1), prepay = 0))
large_input <- function() list(loans = book(10000))
