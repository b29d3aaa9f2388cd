# Translates the longest open reading frame on either strand of a DNA sequence.
reverse_complement <- function(dna) {
  paste(rev(strsplit(chartr("ACGT", "TGCA", dna), NULL)[[1]]), collapse = "")
}
kernel <- function(dna) {
  bases <- c("T", "C", "A", "G")
  amino <- strsplit("FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG", "")[[1]]
  names(amino) <- paste0(rep(bases, each = 16), rep(bases, each = 4, times = 4), bases)
  best <- ""
  for (strand in c(toupper(dna), reverse_complement(toupper(dna)))) {
    for (start in seq_len(max(0, nchar(strand) - 2))) {
      if (substr(strand, start, start + 2) != "ATG") next
      protein <- character(0)
      for (i in seq(start, nchar(strand) - 2, by = 3)) {
        aa <- amino[[substring(strand, i, i + 2)]]
        if (aa == "*") break
        protein <- c(protein, aa)
      }
      if (length(protein) > nchar(best)) best <- paste(protein, collapse = "")
    }
  }
  sprintf("%s (%d aa)", best, nchar(best))
}
random_dna <- function(n) paste(sample(c("a", "c", "g", "t"), n, TRUE), collapse = "")
inputs <- function() list(list(dna = random_dna(400)), list(dna = ""), list(dna = "ATGNNNTAA"))
large_input <- function() list(dna = random_dna(1e5))
