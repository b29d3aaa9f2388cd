# A matrix that is empty along one axis reads no element of what is fused into it, which must warn.
kernel <- function(x5, x6) {
  rep(x5 + x6, each = 0L)
}
inputs <- function() list(
  list(x5 = structure(2147483646L, dim = c(1L, 1L)), x6 = 2L)
)
