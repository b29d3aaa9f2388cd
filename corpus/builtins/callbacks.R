# Functions that R runs itself may be handed closures and formulas that have no effects.
area <- function(shape, ...) UseMethod("area")
area.square <- function(shape, ...) shape$side^2
area.default <- function(shape, ...) 0
mass <- function(f, ...) integrate(f, 0, 1, ...)$value
kernel <- function(x, time) {
  d <- data.frame(x = x, time = time)
  power <- 2
  spread <- function(v) diff(range(v))^power
  list(
    combn(x, 2, spread), aggregate(x ~ time, data = d, FUN = spread),
    as.vector(by(d, d$time, function(part) sum(part$x)^power)), ave(x, time, FUN = spread),
    transform(d, y = x^power * time), within(d, z <- x - time),
    mass(function(u, k) u^k, k = power), area(structure(list(side = x[1]), class = "square")), area(x)
  )
}
inputs <- function() list(list(c(1, 4, 9, 2), c(1, 1, 2, 2)), list(c(NA, 1), c(1, 2)))
