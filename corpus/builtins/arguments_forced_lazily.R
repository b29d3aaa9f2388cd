# R's closures force their arguments when they need them, which may be late, never or out of order.
kernel <- function(which, x) {
  switch(which,
    list(setNames(runif(2), sample(letters, 2)), rnorm(sd = rexp(1), mean = runif(1), n = 2),
         replace(runif(3), 2, rexp(1)), cov(runif(3), cbind(runif(3), 1)),
         rgamma(1, shape = rexp(1)), sapply(1:2, function(i, z) runif(1) + z, z = runif(1))),
    qr.solve(matrix(x), min(numeric(x))),
    approx(x, x, xout = sqrt(x - 1)),
    Find(function(v) v > 0, x, nomatch = sqrt(-x)),
    sapply(numeric(x), max, stop("never needed")),
    sort(log(x - 1), decreasing = NA),
    tapply(runif(2), numeric(x), sum)
  )
}
inputs <- function() {
  list(list(1L, 0), list(2L, 0), list(3L, 0), list(4L, 1), list(5L, 0), list(6L, 0), list(7L, 1),
       list(7L, 2))
}
