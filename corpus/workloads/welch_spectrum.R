# Power spectral density by Welch's method, and the strongest frequency.
kernel <- function(x, fs, width = 64, overlap = 0.5) {
  stopifnot(length(x) >= width)
  taper <- 0.5 - 0.5 * cos(2 * pi * (0:(width - 1)) / (width - 1))
  starts <- seq(1, length(x) - width + 1, by = floor(width * (1 - overlap)))
  half <- seq_len(width %/% 2 + 1)
  power <- 0
  for (s in starts) {
    segment <- x[s:(s + width - 1)]
    power <- power + Mod(fft((segment - mean(segment)) * taper))[half]^2
  }
  psd <- power / (length(starts) * fs * sum(taper^2))
  freq <- (half - 1) * fs / width
  list(freq = freq, db = 10 * log10(psd), peak = freq[which.max(psd)])
}
inputs <- function() {
  list(list(x = sin(0.7 * 1:400) + rnorm(400), fs = 100), list(x = 1:10, fs = 1),
       list(x = c(NA, rnorm(20)), fs = 8, width = 8))
}
large_input <- function() list(x = sin(0.7 * 1:4e5) + rnorm(4e5), fs = 100, width = 32)
