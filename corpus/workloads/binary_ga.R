# A genetic algorithm on bit strings that are kept as text.
kernel <- function(target, size, generations, rate = 0.02) {
  bits <- nchar(target)
  random_genome <- function() paste(sample(c("0", "1"), bits, replace = TRUE), collapse = "")
  fitness <- function(g) sum(utf8ToInt(g) == utf8ToInt(target))
  pop <- replicate(size, random_genome())
  for (gen in seq_len(generations)) {
    fit <- sapply(pop, fitness)
    for (i in seq_len(size)) {
      parents <- sample(pop, 2, prob = fit^2)
      cut <- sample(bits - 1, 1)
      child <- paste0(substr(parents[1], 1, cut), substring(parents[2], cut + 1))
      for (b in which(runif(bits) < rate)) substr(child, b, b) <- if (substr(child, b, b) == "0") "1" else "0"
      pop[i] <- child
    }
  }
  list(best = names(which.max(fit)), values = strtoi(substr(pop, 1, 8), base = 2))
}
inputs <- function() list(list(target = "1011001110001111", size = 8, generations = 4))
large_input <- function() list(target = strrep("1011", 10), size = 30, generations = 400)
