# Nearest note to each frequency, with its offset in cents.
kernel <- function(hz) {
  pitch <- 69 + 12 * log2(hz / 440)
  nearest <- round(pitch)
  scale <- c("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
  sprintf("%s%d %+.0f", scale[nearest %% 12 + 1], as.integer(nearest %/% 12 - 1), 100 * (pitch - nearest))
}
inputs <- function() list(list(c(440, 261.6, 1000)))
