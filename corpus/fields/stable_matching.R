# Pairs that no two partners would both leave.
kernel <- function(asks, answers) {
  n <- nrow(asks)
  partner <- rep(NA_integer_, n)
  tried <- integer(n)
  while (anyNA(partner)) {
    a <- setdiff(seq_len(n), partner)[1]
    tried[a] <- tried[a] + 1L
    b <- asks[a, tried[a]]
    if (is.na(partner[b]) || match(a, answers[b, ]) < match(partner[b], answers[b, ])) partner[b] <- a
  }
  partner
}
inputs <- function() list(list(t(replicate(6, sample(6))), t(replicate(6, sample(6)))))
