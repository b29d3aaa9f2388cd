# Bit operations at the sign bit, on NA, and with shifts that are out of range.
kernel <- function(a, b) {
  declare(type(a = integer(NA)), type(b = integer(NA)))
  list(bitwAnd(a, b), bitwOr(a, 8), bitwXor(a, b), bitwNot(a), bitwShiftL(a, b), bitwShiftR(a, b))
}
inputs <- function() list(
  list(a = sample(1e6L, 20), b = 0:19),
  list(a = c(-1L, 1L, NA, .Machine$integer.max, -1L), b = c(1L, 31L, 2L, -1L, 32L)),
  list(a = integer(0), b = 1L)
)
