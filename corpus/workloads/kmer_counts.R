# Counts of every DNA k-mer by base-4 code, skipping windows with ambiguous bases.
kernel <- function(dna, k) {
  declare(type(dna = character(1)), type(k = integer(1)))
  digits <- match(utf8ToInt(toupper(dna)), utf8ToInt("ACGT")) - 1L
  counts <- integer(4^k)
  if (length(digits) < k) return(counts)
  place <- 4^((k - 1):0)
  for (i in 1:(length(digits) - k + 1)) {
    code <- sum(digits[i:(i + k - 1)] * place)
    if (is.na(code)) next
    counts[code + 1] <- counts[code + 1] + 1L
  }
  counts
}
inputs <- function() list(
  list(dna = paste(sample(c("A", "C", "G", "T"), 3000, TRUE), collapse = ""), k = 3L),
  list(dna = "acgtNNacgTTGACnA", k = 2L),
  list(dna = "AC", k = 4L),
  list(dna = "", k = 1L),
  list(dna = NA_character_, k = 1L)
)
large_input <- function() {
  list(dna = paste(sample(c("A", "C", "G", "T"), 5e5, TRUE), collapse = ""), k = 6L)
}
