# A vibrating string, by leapfrog steps.
kernel <- function(shape, speed, steps) {
  declare(type(shape = double(NA)), type(speed = double(1)), type(steps = integer(1)))
  before <- shape
  now <- shape
  after <- shape
  for (t in seq_len(steps)) {
    for (i in 2:(length(now) - 1)) {
      after[i] <- 2 * now[i] - before[i] + speed * (now[i + 1] - 2 * now[i] + now[i - 1])
    }
    before <- now
    now <- after
  }
  now
}
inputs <- function() {
  lapply(c(small = 100, large = 2e4), function(n) list(shape = sin(1:n / 9), speed = 0.4, steps = 100L))
}
