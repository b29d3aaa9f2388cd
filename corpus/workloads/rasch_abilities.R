# Item response theory: joint estimates of ability and difficulty, and item fit.
kernel <- function(responses, iterations = 20) {
  scores <- rowSums(responses, na.rm = TRUE)
  responses <- responses[scores > 0 & scores < rowSums(!is.na(responses)), , drop = FALSE]
  theta <- qlogis(rowMeans(responses, na.rm = TRUE))
  b <- -qlogis(colMeans(responses, na.rm = TRUE))
  for (it in 1:iterations) {
    for (i in seq_along(theta)) {
      seen <- !is.na(responses[i, ])
      p <- plogis(theta[i] - b[seen])
      theta[i] <- theta[i] + sum(responses[i, seen] - p) / sum(p * (1 - p))
    }
    P <- plogis(outer(theta, b, "-"))
    P[is.na(responses)] <- NA
    b <- b - colSums(responses - P, na.rm = TRUE) / colSums(P * (1 - P), na.rm = TRUE)
    b <- b - mean(b)
  }
  list(difficulty = b, ability = as.vector(scale(theta)),
       discrimination = apply(responses, 2, cor, y = theta, use = "complete.obs"))
}
answers <- function(n, k) {
  x <- matrix(rbinom(n * k, 1, plogis(outer(rnorm(n), rnorm(k, sd = 0.5), "-"))), n, k)
  x[sample(n * k, n %/% 5)] <- NA
  colnames(x) <- paste0("item", 1:k)
  x
}
inputs <- function() list(list(responses = answers(40, 6)), list(responses = unname(answers(25, 4))))
large_input <- function() list(responses = answers(2000, 10))
