# Richness, Shannon and Simpson diversity per site, and Bray-Curtis dissimilarity between sites.
kernel <- function(counts) {
  p <- counts / rowSums(counts)
  shannon <- apply(p, 1, function(q) -sum(q[q > 0] * log(q[q > 0])))
  n <- nrow(counts)
  bray <- matrix(0, n, n, dimnames = list(rownames(counts), rownames(counts)))
  for (i in seq_len(n - 1)) {
    for (j in (i + 1):n) {
      shared <- sum(pmin(counts[i, ], counts[j, ]))
      bray[i, j] <- bray[j, i] <- 1 - 2 * shared / sum(counts[c(i, j), ])
    }
  }
  list(richness = rowSums(counts > 0), shannon = shannon, simpson = 1 - rowSums(p^2), bray = bray)
}
inputs <- function() list(
  list(counts = matrix(rpois(600, 2), 20)),
  list(counts = matrix(c(3, 0, 1, 5, 0, 2), 2, dimnames = list(c("bog", "fen"), c("a", "b", "c")))),
  list(counts = matrix(c(1L, NA, 0L, 4L), 2))
)
large_input <- function() list(counts = matrix(rpois(400 * 40, 2), 400))
