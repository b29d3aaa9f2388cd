# Environments as hash maps and as mutable records.
kernel <- function(words) {
  counts <- new.env()
  seen <- new.env(hash = TRUE, parent = emptyenv())
  stack <- new.env()
  stack$size <- 0L
  for (w in words) {
    counts[[w]] <- if (is.null(counts[[w]])) 1L else counts[[w]] + 1L
    if (!exists(w, envir = seen)) assign(w, stack$size, envir = seen)
    stack$size <- stack$size + 1L
  }
  rm(list = words[1], envir = seen)
  keys <- sort(ls(counts))
  list(unlist(mget(keys, envir = counts)), sapply(ls(seen), function(k) get(k, envir = seen)),
       get0("absent", envir = counts, ifnotfound = -1), exists(paste0(words[1], "s"), counts))
}
inputs <- function() list(list(c("to", "be", "or", "not", "to", "be")), list("word"), list(""))
