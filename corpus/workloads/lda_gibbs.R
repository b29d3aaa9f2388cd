# Topic model by collapsed Gibbs sampling, with a Dirichlet draw of the topics at the end.
kernel <- function(word, doc, K, iters, alpha = 0.1, eta = 0.01) {
  z <- sample(K, length(word), replace = TRUE)
  nwk <- unclass(table(factor(word, 1:max(word)), factor(z, 1:K)))
  ndk <- matrix(0, max(doc), K)
  for (i in seq_along(z)) ndk[doc[i], z[i]] <- ndk[doc[i], z[i]] + 1
  nk <- colSums(nwk)
  for (it in 1:iters) for (i in seq_along(word)) {
    k <- z[i]
    nwk[word[i], k] <- nwk[word[i], k] - 1
    ndk[doc[i], k] <- ndk[doc[i], k] - 1
    nk[k] <- nk[k] - 1
    p <- (nwk[word[i], ] + eta) / (nk + nrow(nwk) * eta) * (ndk[doc[i], ] + alpha)
    k <- which(rmultinom(1, 1, p) == 1)
    nwk[word[i], k] <- nwk[word[i], k] + 1
    ndk[doc[i], k] <- ndk[doc[i], k] + 1
    nk[k] <- nk[k] + 1
    z[i] <- k
  }
  g <- matrix(rgamma(length(nwk), nwk + eta), nrow(nwk))
  list(z = z, phi = sweep(g, 2, colSums(g), "/"), fit = sum(lgamma(nwk + eta)) - sum(lgamma(nk + nrow(nwk) * eta)))
}
corpus <- function(n, iters) list(word = sample(20, n, TRUE), doc = sample(8, n, TRUE), K = 3, iters = iters)
inputs <- function() list(corpus(80, 2))
large_input <- function() corpus(2000, 15)
