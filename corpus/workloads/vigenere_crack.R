# Recovers the key of a Vigenere cipher of known period from letter frequencies.
kernel <- function(text, period) {
  english <- c(8.2, 1.5, 2.8, 4.3, 12.7, 2.2, 2, 6.1, 7, 0.15, 0.77, 4, 2.4, 6.7, 7.5, 1.9, 0.1, 6,
               6.3, 9.1, 2.8, 0.98, 2.4, 0.15, 2, 0.07) / 100
  codes <- match(strsplit(tolower(gsub("[^A-Za-z]", "", text)), "")[[1]], letters) - 1
  key <- integer(period)
  for (k in 1:period) {
    column <- codes[seq(k, length(codes), by = period)]
    chi <- sapply(0:25, function(shift) {
      counts <- tabulate((column - shift) %% 26 + 1, nbins = 26)
      sum((counts - english * length(column))^2 / (english * length(column)))
    })
    key[k] <- which.min(chi) - 1L
  }
  plain <- ""
  for (i in seq_len(min(length(codes), 200))) {
    plain <- paste0(plain, intToUtf8(97 + (codes[i] - key[(i - 1) %% period + 1]) %% 26))
  }
  c(key = paste(LETTERS[key + 1], collapse = ""), plain = plain)
}
cipher <- function(n, period) {
  plain <- sample(c(4, 4, 4, 19, 19, 0, 0, 14, 8, 13, 18, 7, 17, 3, 11), n, TRUE)
  list(text = intToUtf8(65 + (plain + rep_len(sample(26, period, TRUE), n)) %% 26), period = period)
}
inputs <- function() list(cipher(300, 4), list(text = "Caf\u00e9, 42!", period = 2), list(text = "", period = 1))
large_input <- function() cipher(20000, 500)
