# A satellite with drag from a tabulated atmosphere.
cross <- function(a, b) c(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
kernel <- function(r, v, dt, steps, heights, densities) {
  mu <- 398600.4418
  track <- matrix(0, steps, 3)
  for (i in 1:steps) {
    d <- norm(r, type = "2")
    rho <- approx(heights, densities, xout = d - 6378, rule = 2)$y
    v <- v + dt * (-mu * r / d^3 - rho * sqrt(sum(v^2)) * v)
    r <- r + dt * v
    h <- cross(r, v)
    track[i, ] <- c(d, atan2(r[2], r[1]) * 180 / pi, acos(h[3] / sqrt(crossprod(h)[1])))
  }
  colnames(track) <- c("radius", "longitude", "inclination")
  round(track, 6)
}
orbit <- function(steps) list(r = c(6778, 0, 0), v = c(0, 5.4, 5.4), dt = 1, steps = steps, heights = c(100, 300, 600), densities = c(1e-7, 1e-10, 1e-13))
inputs <- function() list(orbit(20))
large_input <- function() orbit(3000)
