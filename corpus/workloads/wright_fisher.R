# Allele frequencies under drift and selection in replicate populations.
kernel <- function(size, p0, s, generations, populations) {
  paths <- replicate(populations, {
    p <- numeric(generations)
    p[1] <- p0
    for (g in 2:generations) {
      w <- p[g - 1] * (1 + s)
      p[g] <- rbinom(1, 2 * size, w / (w + 1 - p[g - 1])) / (2 * size)
    }
    p
  })
  absorbed <- apply(paths, 2, function(p) match(TRUE, p %in% c(0, 1)))
  list(fixed = mean(paths[generations, ] == 1), time = mean(absorbed, na.rm = TRUE),
       heterozygosity = rowMeans(2 * paths * (1 - paths)))
}
inputs <- function() list(
  list(size = 20, p0 = 0.3, s = 0.02, generations = 60, populations = 30),
  list(size = 500L, p0 = 0.5, s = 0, generations = 2L, populations = 1L)
)
large_input <- function() list(size = 50, p0 = 0.3, s = 0.02, generations = 300, populations = 1000)
