# Operations on the 32 bits of integers.

.bit_operand <- function(x) {
  if (.level(x) != 2L && .level(x) != 3L) .decline()
  if (.rarely(is.logical(x))) .delegate_failure()
  as.integer(x)
}

.bitwise <- function(operation, a, b) {
  combine <- function(u, v) if (is.na(u) || is.na(v)) NA_integer_ else .bits(operation, u, v)
  .map(combine, .bit_operand(a), .bit_operand(b))
}

bitwAnd <- function(a, b) .bitwise("and", a, b)

bitwOr <- function(a, b) .bitwise("or", a, b)

bitwXor <- function(a, b) .bitwise("xor", a, b)

bitwNot <- function(a) .bitwise("xor", a, -1L)

.shifted <- function(direction, a, n) {
  shift <- function(u, by) {
    if (is.na(u) || is.na(by) || by < 0L || by > 31L) NA_integer_ else .bits(direction, u, by)
  }
  .map(shift, .bit_operand(a), .bit_operand(n))
}

bitwShiftL <- function(a, n) .shifted("left", a, n)

bitwShiftR <- function(a, n) .shifted("right", a, n)
