# Most telling word of each text.
kernel <- function(texts) {
  words <- strsplit(tolower(texts), " +")
  vocabulary <- unique(unlist(words))
  counts <- sapply(words, function(w) tabulate(match(w, vocabulary), length(vocabulary)))
  weight <- counts * log(length(texts) / rowSums(counts > 0))
  vocabulary[apply(weight, 2, which.max)]
}
inputs <- function() list(list(c("the cat sat", "the dog sat down", "a cat and a dog")))
