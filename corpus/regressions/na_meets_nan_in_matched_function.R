# NA meets NaN in a function that is looked up by name, where either may come out.
kernel <- function(x4) {
  match.fun("sum")(x4)
}
inputs <- function() list(
  list(x4 = c(NaN, NA_real_))
)
