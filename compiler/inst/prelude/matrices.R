# Whole-matrix operations: margins, outer products, transposes, diagonals and index patterns.

.require_matrix <- function(x) {
  if (!.is_atomic(x) || .rank(x) != 2L) .decline()
  if (.rarely(!is.matrix(x))) .delegate_failure()
}

# The cell at position `along` of row or column `line`.
.cell_of_line <- function(x, margin, line, along) {
  if (margin == 1L) .at(x, line, along) else .at(x, along, line)
}

.margin_totals <- function(x, margin, na.rm, average) {
  if (!.is_number(x)) .decline()
  if (.rank(x) == 3L && margin == 2L) return(.delegate("d2"))
  .require_matrix(x)
  na.rm <- .flag(na.rm)
  size <- .extent(x, 3L - margin)
  totals <- .generate(.extent(x, margin), function(line) {
    total <- .extended(0)
    count <- size
    for (k in seq_len(size)) {
      v <- as.double(.cell_of_line(x, margin, line, k))
      if (na.rm && is.na(v)) count <- count - 1L else total <- total + v
    }
    as.double(if (average) total / as.double(count) else total)
  })
  if (.attributed(x)) `names<-`(totals, .axis_names(x, margin)) else totals
}

rowSums <- function(x, na.rm = FALSE) .margin_totals(x, 1L, na.rm, FALSE)

colSums <- function(x, na.rm = FALSE) .margin_totals(x, 2L, na.rm, FALSE)

rowMeans <- function(x, na.rm = FALSE) .margin_totals(x, 1L, na.rm, TRUE)

colMeans <- function(x, na.rm = FALSE) .margin_totals(x, 2L, na.rm, TRUE)

sweep <- function(x, MARGIN, STATS, FUN = "-", check.margin = TRUE, ...) {
  FUN <- match.fun(FUN)
  spread <- if (.sweeps_lines(x, MARGIN, STATS)) {
    by_row <- MARGIN == 1L
    .with_type_of(.generate(.extent(x, 1L), .extent(x, 2L), function(i, j) {
      .at(STATS, if (.rank(STATS) == 0L) 1L else if (by_row) i else j)
    }), STATS)
  } else {
    known <- .is_atomic(x) && .is_atomic(STATS)
    .r(
      "(function(s, x, m, check) sweep(x, m, s, function(x, spread) spread, check))(., ., ., .)",
      if (known && .rank(x) == 2L) "t2!" else if (known && .rank(x) == 3L) "t3!" else "any",
      STATS, x, MARGIN, check.margin
    )
  }
  FUN(x, spread, ...)
}

# Whether there is one statistic for each row or column of a matrix, or one for all.
.sweeps_lines <- function(x, MARGIN, STATS) {
  if (!.is_atomic(x) || .rank(x) != 2L || !.is_atomic(STATS) || .rank(STATS) > 2L) return(FALSE)
  if (!.is_number(MARGIN) || .rank(MARGIN) > 0L) return(FALSE)
  size <- if (isTRUE(MARGIN == 1L)) .extent(x, 1L) else .extent(x, 2L)
  fits <- is.matrix(x) && MARGIN %in% c(1L, 2L) && size > 0L &&
    (length(STATS) == size || .rank(STATS) == 0L) && (NROW(STATS) == 1L || NCOL(STATS) == 1L)
  !.unusual(!fits, "sweep() recycles")
}

outer <- function(X, Y, FUN = "*", ...) {
  vectors <- .is_atomic(X) && .is_atomic(Y) && .rank(X) < 2L && .rank(Y) < 2L
  rows <- length(X)
  columns <- length(Y)
  if (.storage(FUN) == "character" && .is_constant(FUN) && FUN == "*") {
    if (!vectors || !.is_number(X) || !.is_number(Y) || ...length() > 0L) .decline()
    # R takes a matrix product, whose sums start from a positive zero.
    out <- .generate(rows, columns, function(i, j) as.double(.at(X, i)) * .at(Y, j) + 0)
  } else {
    FUN <- match.fun(FUN)
    first <- rep(X, times = columns)
    second <- rep(Y, each = rows)
    out <- FUN(first, second, ...)
    if (!vectors) {
      return(.r("(function(x, y, r) outer(x, y, function(...) r))(., ., .)", "any", X, Y, out))
    }
    out <- `dim<-`(out, c(rows, columns))
  }
  if (is.null(names(X)) && is.null(names(Y))) out else `dimnames<-`(out, list(names(X), names(Y)))
}

`%o%` <- function(X, Y) outer(X, Y)

t <- function(x) {
  if (!.is_atomic(x) || .rank(x) > 2L) .decline()
  out <- if (.rank(x) < 2L) {
    .with_dim(x, 1L, length(x))
  } else {
    .with_type_of(.generate(.extent(x, 2L), .extent(x, 1L), function(i, j) .at(x, j, i)), x)
  }
  if (!.attributed(x)) return(out)
  out <- .with_attributes(out, x, "other")
  if (!is.matrix(x)) return(if (is.null(names(x))) out else `dimnames<-`(out, list(NULL, names(x))))
  .with_dimnames(out, rev(dimnames(x)))
}

aperm <- function(a, perm) {
  if (!.is_atomic(a) || .rank(a) != 3L) .decline()
  axes <- if (missing(perm)) c(3L, 2L, 1L) else perm
  if (!.is_number(axes) || !.is_constant(length(axes)) || length(axes) != 3L) .decline()
  if (.rarely(!all(1:3 %in% axes))) .delegate_failure()
  if (.attributed(a)) return(.delegate("t3!"))
  axes <- as.integer(axes)
  extents <- .extents(a)[axes]
  strides <- c(1L, .extent(a, 1L), .extent(a, 1L) * .extent(a, 2L))[axes]
  out <- .generate(.at(extents, 1L), .at(extents, 2L) * .at(extents, 3L), function(i, jk) {
    j <- (jk - 1L) %% .at(extents, 2L)
    k <- (jk - 1L) %/% .at(extents, 2L)
    .at(a, 1L + (i - 1L) * .at(strides, 1L) + j * .at(strides, 2L) + k * .at(strides, 3L))
  })
  .with_type_of(.with_dim(out, .at(extents, 1L), .at(extents, 2L), .at(extents, 3L)), a)
}

.diagonal_matrix <- function(values, rows, columns) {
  .cell_count(rows, columns)
  if (.rarely(length(values) == 0L && rows > 0L && columns > 0L)) .delegate_failure()
  on_diagonal <- .recycled(.bare(values), min(rows, columns))
  zero <- .zero_of(.storage(values))
  out <- .generate(rows, columns, function(i, j) if (i == j) .at(on_diagonal, i) else zero)
  .with_type_of(out, values)
}

diag <- function(x = 1, nrow, ncol) {
  if (!.is_number(x) || .rank(x) > 2L || missing(nrow) && (missing(x) || !missing(ncol))) .decline()
  if (!missing(nrow)) {
    if (.rarely(is.matrix(x))) .delegate_failure()
    if (.attributed(x)) return(.delegate("t2!"))
    return(.diagonal_matrix(x, .size(nrow), .size(if (missing(ncol)) nrow else ncol)))
  }
  if (.rank(x) == 0L) return(.diagonal_matrix(1, .size(x), .size(x)))
  if (.rank(x) == 1L) {
    if (.unusual(length(x) == 1L, "diag() of one value")) return(.delegate("n2!"))
    if (.attributed(x)) return(.delegate("t2!"))
    return(.diagonal_matrix(x, length(x), length(x)))
  }
  if (.unusual(!is.matrix(x), "a matrix was dropped to a vector")) return(.delegate("n2!"))
  if (.attributed(x)) return(.delegate("t1!"))
  .with_type_of(.generate(min(.extent(x, 1L), .extent(x, 2L)), function(i) .at(x, i, i)), x)
}

`diag<-` <- function(x, value) {
  if (!.is_number(x) || !.is_number(value)) .decline()
  .require_matrix(x)
  n <- min(.extent(x, 1L), .extent(x, 2L))
  if (.rarely(length(value) != 1L && length(value) != n)) .delegate_failure()
  step <- .extent(x, 1L) + 1L
  for (i in seq_len(n)) x[1L + (i - 1L) * step] <- .at(value, if (length(value) == 1L) 1L else i)
  x
}

.index_pattern <- function(x, cell) {
  .require_matrix(x)
  .generate(.extent(x, 1L), .extent(x, 2L), cell)
}

row <- function(x) .index_pattern(x, function(i, j) i)

col <- function(x) .index_pattern(x, function(i, j) j)

.triangle <- function(x, diag, inside) {
  if (!.is_atomic(x) || .rank(x) > 2L) .decline()
  diag <- .flag(diag)
  .generate(.extent(x, 1L), .extent(x, 2L), function(i, j) inside(i, j) | diag & i == j)
}

upper.tri <- function(x, diag = FALSE) .triangle(x, diag, function(i, j) i < j)

lower.tri <- function(x, diag = FALSE) .triangle(x, diag, function(i, j) i > j)

max.col <- function(m, ties.method) {
  if (!.is_number(m) || .rank(m) != 2L || missing(ties.method)) .decline()
  if (.storage(ties.method) != "character" || !.is_constant(ties.method)) .decline()
  if (ties.method != "first" && ties.method != "last") .decline()
  columns <- .extent(m, 2L)
  if (.unusual(columns == 0L, "max.col() of no columns")) return(.delegate())
  .generate(.extent(m, 1L), function(i) {
    best <- .at(m, i, 1L)
    position <- 1L
    has_na <- FALSE
    for (j in seq_len(columns)) {
      v <- .at(m, i, j)
      has_na <- has_na | is.na(v)
      if (isTRUE(if (ties.method == "first") v > best else v >= best)) {
        best <- v
        position <- j
      }
    }
    if (has_na) NA_integer_ else position
  })
}
