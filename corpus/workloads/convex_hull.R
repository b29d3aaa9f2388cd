# Convex hull by the monotone chain, with its area.
cross <- function(o, a, b) (a[1] - o[1]) * (b[2] - o[2]) - (a[2] - o[2]) * (b[1] - o[1])
half_hull <- function(pts, idx) {
  h <- integer(0)
  for (i in idx) {
    while (length(h) >= 2 && cross(pts[h[length(h) - 1], ], pts[tail(h, 1), ], pts[i, ]) <= 0) {
      h <- head(h, -1)
    }
    h <- append(h, i)
  }
  h[-length(h)]
}
kernel <- function(x, y) {
  pts <- cbind(x, y)
  idx <- order(x, y)
  hull <- c(half_hull(pts, idx), half_hull(pts, rev(idx)))
  after <- c(hull[-1], hull[1])
  list(hull = hull, area = abs(sum(x[hull] * y[after] - x[after] * y[hull])) / 2)
}
inputs <- function() list(
  list(x = rnorm(200), y = rnorm(200)),
  list(x = c(0, 1, 1, 0, 0.5), y = c(0, 0, 1, 1, 0.5)),
  list(x = 1, y = 2)
)
large_input <- function() list(x = rnorm(30000), y = rnorm(30000))
