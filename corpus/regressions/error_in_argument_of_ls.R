# ls() takes an argument that fails for the name of a place on the search path.
kernel <- function(x) ls(list2env(x))
inputs <- function() list(list(x = list(a = 1, b = 2)), list(x = matrix(0, 0, 0)))
