# Cost of reordering up to a level whenever stock runs low.
kernel <- function(days, low, level) {
  state <- list(stock = level, cost = 0, orders = 0L)
  for (day in seq_len(days)) {
    state$stock <- state$stock - rpois(1, 5)
    state$cost <- state$cost + ifelse(state$stock < 0, -4 * state$stock, 0.1 * state$stock)
    if (state$stock < low) {
      state$orders <- state$orders + 1L
      state$stock <- level
    }
  }
  unlist(state)
}
inputs <- function() list(list(200L, 10, 40))
