# A form that reads its arguments as code, such as `if` or `<-`, inside the target of an assignment.
kernel <- function(x, way) {
  if (way == 1L) (x <- 1) <- 2
  if (way == 2L) `if`(x, 1, 2)[1] <- 2
  x
}
inputs <- function() lapply(0:2, function(way) list(x = 1, way = way))
