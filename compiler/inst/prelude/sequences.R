# Regular sequences, repeats and pieces of vectors.

.sequence_end <- function(x) {
  if (!.is_number(x)) .decline()
  if (.rarely(length(x) != 1L || !is.finite(.at(x, 1L)))) .delegate_failure()
  .single(x)
}

.sequence_up_to <- function(x) {
  if (.is_number(x) && is.numeric(x) && length(x) == 1L) 1L:.sequence_end(x) else seq_along(x)
}

.sequence_length <- function(length.out) {
  if (.level(length.out) != 2L && .level(length.out) != 3L) .decline()
  .size(ceiling(.single(length.out)))
}

# A sequence of one may be an end as it came, with its own type and names: `fussy` says that this
# would differ from the computed value.
.sequence_by <- function(from, to, by, fussy) {
  if (!.is_number(by)) .decline()
  by <- .single(by)
  span <- as.double(to) - from
  if (.level(from) == 2L && .level(to) == 2L && .level(by) == 2L) {
    steps <- if (span == 0 && (to == 0L || !is.na(by))) 0 else span / by
    if (.rarely(!isTRUE(steps >= 0 && steps < 2147483647))) .delegate_failure()
    if (.unusual(fussy && steps < 1, "a sequence of one")) return(.delegate("n1!"))
    return(.generate(as.integer(steps) + 1L, function(i) {
      if (i == 1L) from else as.integer(from + (i - 1) * by)
    }))
  }
  steps <- span / by
  still <- span == 0 || abs(span) / max(abs(from), abs(to)) < 100 * 2^-52
  alike <- is.double(from) && (is.double(to) || to != 0)
  odd <- !isTRUE(steps >= 0 && steps < 2147483646) || is.infinite(by) || from == 0 && to == 0
  whole <- !.any_double(from, to, by)
  if (.unusual(odd || fussy && steps < 1 || still && !alike && !whole, "an odd sequence")) {
    return(.delegate("n1!"))
  }
  start <- as.double(from)
  end <- as.double(to)
  count <- if (still) 1L else as.integer(steps + if (whole) 0 else 1e-10) + 1L
  values <- .generate(count, function(i) {
    value <- start + (i - 1) * by
    if (if (by > 0) value > end else value < end) end else value
  })
  if (whole) as.integer(values) else values
}

.fits_integer <- function(x) abs(x) <= 2147483647

# seq.int() takes the number that stands for NA to be an integer like any other.
.passes_for_integer <- function(x) x == -2147483648

.is_whole <- function(x) .fits_integer(x) && x == trunc(x)

# `count` evenly spaced values. seq.int() gives integers whenever the values are whole, and seq()
# only when `integer_ends` and, for more than two values, `integer_count` allow it.
.sequence_between <- function(from, to, count, by_value, integer_ends, integer_count) {
  start <- as.double(from)
  end <- as.double(to)
  odd <- count == 0L || !is.finite(end - start) || start == end && count > 2L ||
    by_value && (.passes_for_integer(start) || .passes_for_integer(end))
  if (.unusual(odd, "an odd sequence")) return(.delegate("n1!"))
  step <- (end - start) / (count - 1L)
  values <- .generate(count, function(i) {
    if (i == 1L) start else if (i == count) end else start + (i - 1) * step
  })
  whole <- if (by_value) {
    .is_whole(start) && .fits_integer(end) && (count == 1L || .is_whole(end) && .is_whole(step))
  } else {
    integer_ends && (count <= 2L || integer_count && step == trunc(step))
  }
  if (whole) as.integer(values) else values
}

# `count` values, `by` apart, that start (or else end) at `anchor`.
.sequence_from_anchor <- function(anchor, by, count, starts, by_value) {
  if (!.is_number(by)) .decline()
  by <- .single(by)
  reach <- (count - 1) * by
  far_end <- if (starts) anchor + reach else anchor - reach
  odd <- count <= 1L || !is.finite(far_end) ||
    by_value && (.passes_for_integer(anchor) || .passes_for_integer(far_end))
  if (.unusual(odd, "an odd sequence")) return(.delegate("n1!"))
  values <- .generate(count, function(i) {
    if (starts) anchor + (i - 1) * by else anchor - as.double(count - i) * by
  })
  whole <- if (by_value) .is_whole(anchor) && .is_whole(by) else !.any_double(anchor, by)
  if (whole && .fits_integer(far_end)) as.integer(values) else values
}

# Absent arguments are NULL.
.sequence <- function(from, to, by, length.out, by_value) {
  if (.level(from) == 1L || .level(to) == 1L) .decline()
  start <- if (is.null(from)) 1 else .sequence_end(from)
  end <- if (is.null(to)) 1 else .sequence_end(to)
  if (is.null(length.out)) {
    if (is.null(by)) return(start:end)
    if (is.null(from) || is.null(to)) .decline()
    # Newer Rs take seq.int(by = 1) as `:`, whose type differs.
    if (by_value && .unusual(.any_double(from, to, by) && isTRUE(abs(by) == 1), "a unit step")) {
      return(.delegate("n1!"))
    }
    return(.sequence_by(start, end, by, .attributed(from) || .attributed(to) || .attributed(by)))
  }
  count <- .sequence_length(length.out)
  if (is.null(from) && is.null(to)) {
    if (!is.null(by)) .decline()
    return(seq_len(count))
  }
  if (!is.null(by)) {
    if (!is.null(from) && !is.null(to)) .decline()
    return(.sequence_from_anchor(if (is.null(to)) start else end, by, count, is.null(to), by_value))
  }
  integer_count <- !is.double(length.out)
  integer_ends <- !.any_double(from, to) && (integer_count || !is.null(from) && !is.null(to))
  if (is.null(to)) end <- if (by_value) as.double(start) + count - 1 else start + (count - 1)
  if (is.null(from)) start <- if (by_value) as.double(end) - count + 1 else end - (count - 1)
  integer_ends <- integer_ends && .fits_integer(start) && .fits_integer(end)
  .sequence_between(start, end, count, by_value, integer_ends, integer_count)
}

.given <- function(x) {
  if (is.null(x)) .decline()
  x
}

.sequence_as_called <- function(from, to, by, length.out, along.with, by_value) {
  if (!missing(from) && missing(to) && missing(by) && missing(length.out) && missing(along.with)) {
    return(.sequence_up_to(from))
  }
  .sequence(
    if (!missing(from)) .given(from), if (!missing(to)) .given(to), if (!missing(by)) .given(by),
    if (!missing(along.with)) length(along.with) else if (!missing(length.out)) .given(length.out),
    by_value
  )
}

seq <- function(from, to, by, length.out, along.with) {
  .sequence_as_called(from, to, by, length.out, along.with, by_value = FALSE)
}

seq.int <- function(from, to, by, length.out, along.with) {
  .sequence_as_called(from, to, by, length.out, along.with, by_value = TRUE)
}

# The helpers of rep() take a bare atomic `x`.
.repeat_each <- function(x, each) {
  if (.rank(x) == 0L) return(.recycled(x, each))
  .cell_count(each, length(x))
  .with_type_of(.with_dim(.generate(each, length(x), function(i, j) .at(x, j))), x)
}

.repeat_whole <- function(x, times) {
  if (.rank(x) == 0L) return(.recycled(x, times))
  .cell_count(length(x), times)
  .with_type_of(.with_dim(.generate(length(x), times, function(i, j) .at(x, i))), x)
}

.repeat_times <- function(x, times) {
  if (.rank(times) == 0L || length(times) == 1L) return(.repeat_whole(x, .size(times)))
  if (.rarely(length(times) != length(x))) .delegate_failure()
  total <- 0
  for (count in times) total <- total + .size(count)
  out <- .like(x, .size(total))
  filled <- 0L
  for (i in seq_along(x)) {
    count <- as.integer(.at(times, i))
    for (k in seq_len(count)) .at(out, filled + k) <- .at(x, i)
    filled <- filled + count
  }
  .with_type_of(out, x)
}

.repeat <- function(x, times, length.out, each) {
  spread <- if (is.null(each)) x else .repeat_each(x, .size(each))
  if (!is.null(length.out)) {
    if (.rarely(length(spread) == 0L && length(x) > 0L)) .delegate_failure()
    return(.recycled(spread, .size(length.out)))
  }
  if (is.null(times)) spread else .repeat_times(spread, times)
}

# Lists and named vectors repeat their positions instead.
.repeat_any <- function(x, times, length.out, each) {
  if (!.is_vector(x)) .decline()
  if (!.is_atomic(x) || .attributed(x)) return(x[.repeat(seq_along(x), times, length.out, each)])
  .repeat(.bare(x), times, length.out, each)
}

rep <- function(x, times, length.out, each) {
  if (!.is_vector(x) || !missing(times) && !.is_number(times)) .decline()
  plain <- .rank(x) < 2L && !.attributed(x)
  if (.unusual(!plain && length(x) == 0L, "rep() of nothing keeps attributes")) {
    return(.delegate("any"))
  }
  .repeat_any(
    x, if (!missing(times)) times, if (!missing(length.out)) .given(length.out),
    if (!missing(each)) .given(each)
  )
}

rep_len <- function(x, length.out) {
  if (!.is_vector(x)) .decline()
  if (.unusual(length(x) == 0L, "rep_len() of nothing")) return(.delegate("t1!"))
  .recycled(.bare(x), .size(length.out))
}

rep.int <- function(x, times) {
  if (!.is_vector(x) || !.is_number(times)) .decline()
  .repeat_any(.bare(x), times, NULL, NULL)
}

rev <- function(x) {
  if (is.null(x)) return(NULL)
  if (!.is_vector(x)) .decline()
  n <- length(x)
  plain <- .rank(x) < 2L && !.attributed(x)
  if (.unusual(!plain && n == 0L, "rev() of nothing keeps attributes")) return(x)
  .gathered(x, n, function(i) n - i + 1L)
}

# How many of `size` items head() and tail() keep.
.kept_count <- function(n, size) {
  if (.level(n) != 2L && .level(n) != 3L) .decline()
  n <- .single(n)
  if (.rarely(is.na(n))) .delegate_failure()
  if (n < 0L) max(size + n, 0L) else min(n, size)
}

head <- function(x, n = 6L) {
  if (!.is_vector(x) || .rank(x) > 2L) .decline()
  count <- as.integer(.kept_count(n, NROW(x)))
  if (is.matrix(x)) x[seq_len(count), , drop = FALSE] else .gathered(x, count, function(i) i)
}

tail <- function(x, n = 6L) {
  if (!.is_vector(x)) .decline()
  if (is.array(x)) return(.delegate())
  count <- as.integer(ceiling(.kept_count(n, length(x))))
  skipped <- length(x) - count
  .gathered(x, count, function(i) skipped + i)
}

append <- function(x, values, after) {
  if (missing(after)) return(c(x, values))
  if (.level(after) != 2L && .level(after) != 3L) .decline()
  after <- .single(after)
  n <- length(x)
  if (after == 0L) return(c(values, x))
  if (after >= n) c(x, values) else c(x[1L:after], values, x[(after + 1L):n])
}

replace <- function(x, list, values) {
  x[list] <- values
  x
}

sequence <- function(nvec) {
  if (.storage(nvec) != "integer" && .storage(nvec) != "double") .decline()
  total <- 0
  for (count in nvec) total <- total + .size(count)
  out <- .like(0L, .size(total))
  filled <- 0L
  for (count in as.integer(nvec)) {
    for (k in seq_len(count)) .at(out, filled + k) <- k
    filled <- filled + count
  }
  out
}
