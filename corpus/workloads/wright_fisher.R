# Drift, selection and mutation at one locus: how often and how soon an allele is fixed.
kernel <- function(N, p0, s, reps, mu = 0) {
  fixed <- logical(reps)
  generations <- integer(reps)
  for (r in seq_len(reps)) {
    p <- p0
    g <- 0L
    while (p > 0 && p < 1 && g < 5000) {
      p_sel <- p * (1 + s) / (1 + s * p)
      p <- rbinom(1, 2 * N, p_sel * (1 - mu)) / (2 * N)
      g <- g + 1L
    }
    fixed[r] <- p == 1
    generations[r] <- g
  }
  c(p_fix = mean(fixed), median_time = median(generations[fixed]), iqr = IQR(generations))
}
inputs <- function() {
  list(list(N = 50, p0 = 0.2, s = 0.02, reps = 40), list(N = 10L, p0 = 0, s = 0, reps = 3),
       list(N = 10.25, p0 = 0.5, s = 0, reps = 2))
}
large_input <- function() list(N = 100, p0 = 0.2, s = 0.01, reps = 1000)
