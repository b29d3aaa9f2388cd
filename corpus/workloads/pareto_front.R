# Non-dominated sorting of candidate designs, with crowding distances on the first front.
kernel <- function(cost) {
  front <- integer(nrow(cost))
  left <- seq_len(nrow(cost))
  level <- 0
  while (length(left) > 0) {
    level <- level + 1
    sub <- cost[left, , drop = FALSE]
    beaten <- sapply(seq_along(left), function(i) {
      any(colSums(t(sub) <= sub[i, ]) == ncol(sub) & colSums(t(sub) < sub[i, ]) > 0)
    })
    front[left[!beaten]] <- level
    left <- left[beaten]
  }
  best <- cost[front == 1, , drop = FALSE]
  crowding <- rowSums(as.matrix(apply(best, 2, function(v) {
    o <- order(v)
    c(Inf, diff(v[o], lag = 2), Inf)[order(o)] / diff(range(v))
  })))
  list(front = front, crowding = crowding)
}
inputs <- function() list(list(cost = matrix(runif(240), 80)), list(cost = cbind(1:3, 3:1)))
large_input <- function() list(cost = matrix(runif(1800), 600))
