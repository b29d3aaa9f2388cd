# How numeric subscripts become positions, for the compiler's own `[` and `[<-`. A position is at
# least 1, but may be NA or point past the end.

# The positions of x[sign * index] when some of these are zero, negative or NA. On an axis of an
# array, R coerces to integer first, and looks for a position past the end before mixed signs.
.signed_positions <- function(index, sign, n, on_axis) {
  if (on_axis && .storage(index) == "double") {
    if (any(abs(index) >= 2147483648, na.rm = TRUE)) .replay("a subscript was beyond the integers")
  }
  positions <- .like(0L, max(length(index), n))
  count <- .c_effect(
    "int tq_signed_positions(int *, const double *, int, int, int)",
    positions, index, length(index), sign, n
  )
  if (.rarely(count < 0L)) {
    if (on_axis && any(as.double(sign) * index >= n + 1, na.rm = TRUE)) .fail("matrix(0)[2, 1]")
    if (count == -1L) .fail("(1:2)[c(-1L, 1L)]") else .fail("(1:2)[c(-1L, NA)]")
  }
  .generate(count, function(i) .at(positions, i))
}

.numeric_positions <- function(index, n, on_axis) {
  irregular <- .tally(.map(function(v) !.holds(v >= 1L) | !.holds(v <= 2147483647L), index))$total
  if (.rarely(irregular > 0L)) .signed_positions(index, 1L, n, on_axis) else as.integer(index)
}

.excluded_positions <- function(index, n, on_axis) .signed_positions(index, -1L, n, on_axis)

# Each row of `index` is read from the left, up to its first NA or zero.
.matrix_positions <- function(index, x) {
  rows <- .extent(index, 1L)
  cells <- as.integer(index)
  extents <- .extents(x)
  positions <- .like(0L, rows)
  zeros <- 0L
  for (i in seq_len(rows)) {
    position <- 1L
    stride <- 1L
    for (axis in seq_len(.rank(x))) {
      v <- .at(cells, i + (axis - 1L) * rows)
      if (.rarely(is.na(v) || v < 1L || v > .at(extents, axis))) {
        if (isTRUE(v < 0L)) .fail("matrix(0)[cbind(-1L, 1L)]")
        if (isTRUE(v > 0L)) .fail("matrix(0)[cbind(2L, 1L)]")
        zeros <- zeros + !is.na(v)
        position <- v
        break
      }
      position <- position + (v - 1L) * stride
      stride <- stride * .at(extents, axis)
    }
    .at(positions, i) <- position
  }
  if (.rarely(zeros > 0L)) .signed_positions(positions, 1L, length(x), FALSE) else positions
}
