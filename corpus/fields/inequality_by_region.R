# Gini coefficient within each region.
kernel <- function(people) {
  gini <- function(v) sum(abs(outer(v, v, "-"))) / (2 * length(v) * sum(v))
  out <- numeric()
  for (region in unique(people$region)) out[region] <- gini(people$income[people$region == region])
  out[order(names(out))]
}
inputs <- function() {
  list(list(data.frame(income = rlnorm(60), region = sample(c("n", "s", "e"), 60, TRUE))))
}
