# A count that is not one number is an error before the expression has run.
kernel <- function(count) replicate(count, rbinom(1, 2, 2))
inputs <- function() list(list(count = 2), list(count = double(0)))
