# A character-level Markov chain: counts transitions in a text, then babbles.
kernel <- function(text, n) {
  chars <- unlist(strsplit(tolower(text), ""))
  states <- sort(unique(chars))
  P <- matrix(0, length(states), length(states), dimnames = list(states, states))
  for (i in seq_len(length(chars) - 1)) P[chars[i], chars[i + 1]] <- P[chars[i], chars[i + 1]] + 1
  P <- prop.table(P + 0.01, 1)
  out <- character(n)
  current <- chars[1]
  for (i in seq_len(n)) {
    current <- sample(states, 1, prob = P[current, ])
    out[i] <- current
  }
  words <- strsplit(paste(out, collapse = ""), " +")[[1]]
  head(words[order(-nchar(words))], 3)
}
inputs <- function() list(list(text = "the quick brown fox jumps over the lazy dog", n = 100))
large_input <- function() list(text = strrep("the quick brown fox jumps over the lazy dog ", 1000), n = 5e4)
