# Amortisation table of a fixed-rate loan.
kernel <- function(principal, rate, months) {
  r <- rate / 12
  payment <- if (r == 0) principal / months else principal * r / (1 - (1 + r)^-months)
  balance <- principal
  rows <- vector("list", months)
  for (m in seq_len(months)) {
    interest <- round(balance * r, 2)
    balance <- balance + interest - payment
    rows[[m]] <- c(month = m, interest = interest, balance = balance)
  }
  do.call(rbind, rows)
}
inputs <- function() list(list(200000, 0.05, 24L), list(1000, 0, 3L))
