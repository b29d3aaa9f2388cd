# Finds heart beats: band-pass, square, smooth, then threshold with a refractory period.
kernel <- function(ecg, fs) {
  baseline <- stats::filter(ecg, rep(1 / 25, 25), circular = TRUE)
  energy <- c(0, diff(ecg - baseline))^2
  smooth <- stats::filter(energy, 0.8, method = "recursive")
  threshold <- median(smooth) + 4 * mad(smooth)
  peaks <- c()
  last <- -Inf
  for (i in 2:(length(smooth) - 1)) {
    if (smooth[i] > threshold && smooth[i] >= smooth[i + 1] && i - last > 0.25 * fs) {
      peaks <- c(peaks, i)
      last <- i
    }
  }
  rr <- diff(peaks) / fs
  list(bpm = 60 / mean(rr), rmssd = sqrt(mean(diff(rr)^2)))
}
trace <- function(n) list(ecg = rnorm(n, sd = 0.05) + (seq_len(n) %% 83 == 0), fs = 100)
inputs <- function() list(trace(600))
large_input <- function() trace(1e5)
