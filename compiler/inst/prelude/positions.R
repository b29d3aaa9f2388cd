# How numeric subscripts become positions, for the compiler's own `[` and `[<-`. A position is at
# least 1, but may be NA or point past the end.

# R truncates an index, and takes one that is not finite as NA. No vector reaches the limits.
.whole_index <- function(v) {
  if (.storage(v) != "double") return(as.integer(v))
  if (isTRUE(abs(v) < 2147483647)) return(as.integer(v))
  if (!is.finite(v)) NA_integer_ else if (v > 0) 2147483647L else -2147483647L
}

# The positions of x[sign * index] when some of these are zero, negative or NA.
.signed_positions <- function(index, sign, n) {
  whole <- .generate(length(index), function(i) sign * .whole_index(.at(index, i)))
  excludes <- FALSE
  includes <- FALSE
  for (v in whole) if (is.na(v) || v > 0L) includes <- TRUE else if (v < 0L) excludes <- TRUE
  if (!excludes) {
    selects <- function(i) is.na(.at(whole, i)) || .at(whole, i) != 0L
    return(.filter(length(whole), selects, function(i) .at(whole, i)))
  }
  if (.rarely(includes)) {
    if (any(whole > 0L, na.rm = TRUE)) .fail("(1:2)[c(-1L, 1L)]") else .fail("(1:2)[c(-1L, NA)]")
  }
  kept <- .filled(TRUE, n)
  for (v in whole) if (v < 0L && -v <= n) .at(kept, -v) <- FALSE
  .filter(n, function(i) .at(kept, i), function(i) i)
}

.numeric_positions <- function(index, n) {
  irregular <- 0L
  for (v in index) irregular <- irregular + !isTRUE(v >= 1L & v <= 2147483647L)
  if (.rarely(irregular > 0L)) .signed_positions(index, 1L, n) else as.integer(index)
}

.excluded_positions <- function(index, n) .signed_positions(index, -1L, n)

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
  if (.rarely(zeros > 0L)) .signed_positions(positions, 1L, length(x)) else positions
}
