# cbind() and rbind(). A line is a column for the one and a row for the other: `margin` is the axis
# along which the parts are laid side by side, and every line has the same size.

.line_count <- function(part, margin) {
  if (is.matrix(part)) .extent(part, margin) else as.integer(length(part) > 0L)
}

# That of the first matrix, else that of the longest vector.
.line_size <- function(margin, ...) {
  size <- 0L
  fixed <- FALSE
  for (part in list(...)) {
    if (!fixed) {
      fixed <- is.matrix(part)
      size <- if (fixed) .extent(part, 3L - margin) else max(size, length(part))
    }
  }
  size
}

.fits_line <- function(part, margin, size) {
  if (is.matrix(part)) return(.extent(part, 3L - margin) == size)
  n <- length(part)
  n == size || n <= 1L || n < size && size %% n == 0L
}

.bound_values <- function(margin, size, lines, ...) {
  level <- .widest_level(...)
  out <- .like(switch(level, NA, 0L, 0, 0i, ""), .cell_count(size, lines))
  filled <- 0L
  for (part in list(...)) {
    if (!is.null(part)) {
      count <- .line_count(part, margin)
      values <- switch(level, part, as.integer(part), as.double(part), part, part)
      cell <- function(k) .at(values, if (recycles) (k - 1L) %% length(part) + 1L else k)
      recycles <- length(part) < size && !is.matrix(part)
      if (margin == 2L) {
        for (k in seq_len(count * size)) .at(out, filled * size + k) <- cell(k)
      } else {
        for (k in seq_len(size) - 1L) {
          for (i in seq_len(count)) .at(out, k * lines + filled + i) <- cell(k * count + i)
        }
      }
      filled <- filled + count
    }
  }
  .narrowed(out, ...)
}

# `x` holds elements of the parts in their widest storage; this gives it their run-time type.
.narrowed <- function(x, ...) {
  if (!.is_number(x) || .level(x) == 3L && .any_double(...)) return(x)
  has_integer <- FALSE
  for (part in list(...)) has_integer <- has_integer || is.integer(part)
  if (has_integer) as.integer(x) else as.logical(x)
}

# A matrix brings its own names for its lines, and a vector its label.
.line_names <- function(margin, lines, labels, ...) {
  names <- .filled("", lines)
  found <- FALSE
  filled <- 0L
  k <- 0L
  for (part in list(...)) {
    k <- k + 1L
    count <- .line_count(part, margin)
    if (is.matrix(part)) {
      own <- .axis_names(part, margin)
      if (!is.null(own)) {
        names[filled + seq_len(count)] <- own
        found <- TRUE
      }
    } else if (count > 0L && labels[[k]] != "") {
      names[filled + 1L] <- labels[[k]]
      found <- TRUE
    }
    filled <- filled + count
  }
  if (found) names
}

# The names within a line come from the first matrix or whole vector that has some.
.names_within_lines <- function(margin, size, ...) {
  for (part in list(...)) {
    own <- if (is.matrix(part)) .axis_names(part, 3L - margin) else names(part)
    if (length(own) == size) return(own)
  }
  NULL
}

.may_have_labels <- function(labels, ...) {
  labelled <- FALSE
  k <- 0L
  for (part in list(...)) {
    k <- k + 1L
    if (!is.null(part)) {
      labelled <- labelled || .attributed(part) || !is.matrix(part) && labels[[k]] != ""
    }
  }
  labelled
}

.bind <- function(margin, labels, ...) {
  level <- .widest_level(...)
  if (level == 0L || level > 5L) .decline()
  for (part in list(...)) {
    if (.level(part) > 0L && (.rank(part) > 2L || level > 3L && .level(part) != level)) .decline()
  }
  size <- .line_size(margin, ...)
  lines <- 0L
  fits <- size > 0L
  for (part in list(...)) {
    lines <- lines + .line_count(part, margin)
    fits <- fits && .fits_line(part, margin, size)
  }
  if (.unusual(!fits, "the parts to bind are empty or do not fit")) {
    return(.delegate(if (level <= 3L) "n2!" else "any"))
  }
  values <- .bound_values(margin, size, lines, ...)
  out <- if (margin == 2L) .with_dim(values, size, lines) else .with_dim(values, lines, size)
  if (!.may_have_labels(labels, ...)) return(out)
  of_lines <- .line_names(margin, lines, labels, ...)
  within <- .names_within_lines(margin, size, ...)
  if (is.null(of_lines) && is.null(within)) return(out)
  .with_dimnames(out, if (margin == 2L) list(within, of_lines) else list(of_lines, within))
}

.bind_labels <- function(deparse.level, labels, tags) {
  if (!.is_number(deparse.level) || !.is_constant(deparse.level)) .decline()
  if (isTRUE(deparse.level == 1L)) labels else if (isTRUE(deparse.level == 0L)) tags else .decline()
}

cbind <- function(..., deparse.level = 1L) {
  .bind(2L, .bind_labels(deparse.level, .labels(...), .tags(...)), ...)
}

rbind <- function(..., deparse.level = 1L) {
  .bind(1L, .bind_labels(deparse.level, .labels(...), .tags(...)), ...)
}
