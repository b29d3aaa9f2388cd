# Global alignment of two sequences: the best score and the two gapped strings.
kernel <- function(a, b, match = 1, mismatch = -1, gap = -2) {
  declare(type(a = character(1)), type(b = character(1)), type(match = double(1)),
          type(mismatch = double(1)), type(gap = double(1)))
  s1 <- strsplit(a, "")[[1]]
  s2 <- strsplit(b, "")[[1]]
  n <- length(s1)
  m <- length(s2)
  S <- matrix(0, n + 1, m + 1)
  S[, 1] <- gap * (0:n)
  S[1, ] <- gap * (0:m)
  pair <- function(i, j) if (s1[i] == s2[j]) match else mismatch
  for (i in seq_len(n)) {
    for (j in seq_len(m)) {
      S[i + 1, j + 1] <- max(S[i, j] + pair(i, j), S[i, j + 1] + gap, S[i + 1, j] + gap)
    }
  }
  top <- bottom <- character(0)
  i <- n
  j <- m
  while (i > 0 || j > 0) {
    if (i > 0 && j > 0 && S[i + 1, j + 1] == S[i, j] + pair(i, j)) {
      top <- c(s1[i], top)
      bottom <- c(s2[j], bottom)
      i <- i - 1
      j <- j - 1
    } else if (i > 0 && S[i + 1, j + 1] == S[i, j + 1] + gap) {
      top <- c(s1[i], top)
      bottom <- c("-", bottom)
      i <- i - 1
    } else {
      top <- c("-", top)
      bottom <- c(s2[j], bottom)
      j <- j - 1
    }
  }
  list(score = S[n + 1, m + 1], a = paste(top, collapse = ""), b = paste(bottom, collapse = ""))
}
inputs <- function() {
  dna <- function(n) paste(sample(c("A", "C", "G", "T"), n, TRUE), collapse = "")
  list(
    list(a = dna(60), b = dna(55), match = 1, mismatch = -1, gap = -2),
    list(a = "MKVLAAGIW", b = "MKLAGGW", match = 2),
    list(a = "A", b = "A"),
    list(a = "", b = "ACG")
  )
}
large_input <- function() {
  dna <- function(n) paste(sample(c("A", "C", "G", "T"), n, TRUE), collapse = "")
  list(a = dna(700), b = dna(650), match = 1, mismatch = -1, gap = -2)
}
