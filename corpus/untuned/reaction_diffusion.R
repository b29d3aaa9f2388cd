# Two chemicals that diffuse and react along a line.
kernel <- function(u0, v0, steps) {
  declare(type(u0 = double(n)), type(v0 = double(n)), type(steps = integer(1)))
  u <- u0
  v <- v0
  du <- double(length(u))
  dv <- double(length(u))
  for (s in seq_len(steps)) {
    for (i in 2:(length(u) - 1)) {
      r <- u[i] * v[i]^2
      du[i] <- 0.16 * (u[i - 1] - 2 * u[i] + u[i + 1]) - r + 0.035 * (1 - u[i])
      dv[i] <- 0.08 * (v[i - 1] - 2 * v[i] + v[i + 1]) + r - 0.095 * v[i]
    }
    u <- u + du
    v <- v + dv
  }
  v
}
inputs <- function() lapply(c(small = 100, large = 20000), function(n) list(u0 = runif(n), v0 = runif(n) / 2, steps = 50L))
