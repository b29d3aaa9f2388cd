# Counts the places where a motif occurs with few mismatches.
kernel <- function(text, motif, allowed) {
  declare(type(text = integer(NA)), type(motif = integer(NA)), type(allowed = integer(1)))
  hits <- 0L
  for (i in 1:(length(text) - length(motif) + 1L)) {
    wrong <- 0L
    for (j in seq_along(motif)) if (text[i + j - 1] != motif[j]) wrong <- wrong + 1L
    if (wrong <= allowed) hits <- hits + 1L
  }
  hits
}
inputs <- function() lapply(c(small = 300, large = 2e5), function(n) list(text = sample.int(4, n, TRUE), motif = sample.int(4, 12, TRUE), allowed = 5L))
