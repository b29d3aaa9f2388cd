# Term frequencies weighted by rarity, and the cosine similarity of documents.
kernel <- function(docs, stop_words = c("the", "a")) {
  tokens <- lapply(docs, function(d) {
    w <- strsplit(trimws(tolower(d)), "[^a-z]+")[[1]]
    w[nzchar(w) & !(w %in% stop_words)]
  })
  vocab <- sort(unique(unlist(tokens)))
  tf <- matrix(0, length(docs), length(vocab), dimnames = list(NULL, vocab))
  for (i in seq_along(tokens)) for (w in tokens[[i]]) {
    if (endsWith(w, "ing") || grepl("z", w, fixed = TRUE)) next
    tf[i, w] <- tf[i, w] + 1
  }
  weighted <- t(t(tf) * log(length(docs) / (1 + colSums(tf > 0))))
  unit <- weighted / sqrt(rowSums(weighted^2))
  round(tcrossprod(unit), 3)
}
library_of <- function(n, m) replicate(n, paste(sample(c("The", "cat", "sat", "running", "lazy", "dog,", "a", "mat.", letters), m, TRUE), collapse = " "))
inputs <- function() list(list(docs = library_of(4, 12)))
large_input <- function() list(docs = library_of(100, 1000))
