# Peaks of a spectrum after a rolling-minimum baseline, merged when closer than a tolerance.
kernel <- function(mz, intensity, half = 10L, snr = 3, tol = 0.5) {
  n <- length(mz)
  window <- function(i) max(1, i - half):min(n, i + half)
  signal <- intensity - sapply(1:n, function(i) min(intensity[window(i)]))
  top <- which(diff(sign(diff(signal))) == -2) + 1
  top <- top[signal[top] > snr * mad(signal)]
  if (!length(top)) return(NULL)
  cluster <- cumsum(c(TRUE, diff(mz[top]) > tol))
  peaks <- lapply(split(top, cluster), function(i) {
    data.frame(mz = weighted.mean(mz[i], signal[i]), height = max(signal[i]), points = length(i))
  })
  peaks <- do.call(rbind, peaks)
  peaks[order(-peaks$height), ]
}
spectrum_of <- function(n) {
  list(mz = seq(100, by = 0.1, length.out = n), intensity = rexp(n) + 30 * (runif(n) < 0.005))
}
inputs <- function() list(spectrum_of(800), list(mz = 1:3, intensity = c(0, 0, 0)))
large_input <- function() c(spectrum_of(40000), snr = 20)
