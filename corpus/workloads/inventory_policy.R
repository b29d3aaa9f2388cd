# Value iteration for the reorder quantity at each stock level.
kernel <- function(capacity, demand, price, cost, holding, discount = 0.95) {
  stock <- 0:capacity
  sales <- outer(stock, seq_along(demand) - 1, pmin)
  value <- numeric(capacity + 1)
  repeat {
    after <- drop((price * sales + discount * matrix(value[stock - sales + 1], nrow(sales))) %*% demand)
    gain <- outer(stock, stock, function(s, up) ifelse(up >= s, after[up + 1] - cost * (up - s), -Inf))
    updated <- apply(gain, 1, max) - holding * stock
    if (isTRUE(all.equal(updated, value, tolerance = 1e-6))) break
    value <- updated
  }
  cbind(stock, order = max.col(gain, ties.method = "first") - 1 - stock, value)
}
shop <- function(capacity) {
  list(capacity = capacity, demand = prop.table(dpois(0:10, 4)), price = 5, cost = 2, holding = 0.1)
}
inputs <- function() list(shop(12), shop(1L))
large_input <- function() shop(60)
