# Ecology: diversity per site, rarefied richness, and a permutation test between two habitats.
shannon <- function(counts) {
  p <- counts[counts > 0] / sum(counts)
  -sum(p * log(p, base = 2))
}
kernel <- function(abundance, habitat, permutations = 199) {
  depth <- min(rowSums(abundance))
  richness <- apply(abundance, 1, function(counts) {
    counts <- counts[counts > 0]
    sum(1 - exp(lchoose(sum(counts) - counts, depth) - lchoose(sum(counts), depth)))
  })
  H <- apply(abundance, 1, shannon)
  contrast <- function(labels) abs(diff(tapply(H, labels, mean)))
  observed <- contrast(habitat)
  null <- replicate(permutations, contrast(sample(habitat)))
  list(richness = richness, H = H, p = (1 + sum(null >= observed)) / (permutations + 1))
}
survey <- function(sites, permutations) {
  list(abundance = matrix(rnbinom(sites * 12, mu = 4, size = 0.7), sites),
       habitat = rep_len(c("forest", "meadow"), sites), permutations = permutations)
}
inputs <- function() list(survey(8, 49), survey(2, 1))
large_input <- function() survey(30, 1999)
