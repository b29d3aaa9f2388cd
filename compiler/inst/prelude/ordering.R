# Sorting, ranking and searching in sorted vectors. Strings collate by locale, so R's C orders them.

# `positions` in the order of their keys. Ties, and all missing keys, stay as they came.
.reordered <- function(positions, key, decreasing, na_last) {
  if (.level(key) == 3L) {
    .c_effect(
      "void tq_order_doubles(tq_call *, int *, tq_int, const double *, tq_int, tq_int)",
      positions, length(positions), as.double(key), decreasing, na_last
    )
  } else {
    .c_effect(
      "void tq_order_integers(tq_call *, int *, tq_int, const int *, tq_int, tq_int)",
      positions, length(positions), as.integer(key), decreasing, na_last
    )
  }
  positions
}

# order() of one vector of strings.
.collated <- function(x) {
  if (.rarely(!.all_ascii(x))) return(as.integer(.r("base::order(.)", "i1!", x)))
  positions <- .like(0L, length(x))
  .c_effect("void tq_order_strings(tq_call *, int *, tq_ref *)", positions, .bare(x))
  positions
}

.known_positions <- function(x) .filter(length(x), function(i) !is.na(.at(x, i)), function(i) i)

# Orders by the last key first.
.order_by <- function(positions, decreasing, na_last, key, ...) {
  if (...length() == 1L) positions <- .reordered(positions, ..1, decreasing, na_last)
  if (...length() > 1L) positions <- .order_by(positions, decreasing, na_last, ...)
  .reordered(positions, key, decreasing, na_last)
}

order <- function(..., na.last = TRUE, decreasing = FALSE, method) {
  if (...length() == 0L || !missing(method) || .rank(decreasing) > 0L) .decline()
  by_one_string <- ...length() == 1L && .level(..1) == 5L
  if (by_one_string && missing(na.last) && missing(decreasing)) return(.collated(..1))
  for (key in list(...)) if (!.is_number(key)) .decline()
  if (.storage(na.last) != "logical" || !.is_constant(na.last) || is.na(na.last)) .decline()
  n <- length(..1)
  for (key in list(...)) if (.rarely(length(key) != n)) .delegate_failure()
  .order_by(seq_len(n), .flag(decreasing), na.last, ...)
}

sort <- function(x, decreasing = FALSE, na.last = NA) {
  if (!.is_number(x) || .storage(na.last) != "logical" || !.is_constant(na.last)) .decline()
  decreasing <- .flag(decreasing)
  if (.level(x) == 3L && is.na(na.last) && !.attributed(x)) {
    numbers <- as.double(x)
    values <- .filter(length(x), function(i) !is.na(.at(numbers, i)), function(i) .at(numbers, i))
    .c_effect(
      "void tq_sort_doubles(tq_call *, double *, tq_int, tq_int)",
      values, length(values), decreasing
    )
    return(.with_type_of(values, x))
  }
  positions <- if (is.na(na.last)) .known_positions(x) else seq_along(x)
  positions <- .reordered(positions, x, decreasing, isTRUE(na.last))
  .gathered(x, length(positions), function(i) .at(positions, i))
}

rank <- function(x, na.last, ties.method = "average") {
  if (!.is_number(x) || !missing(na.last)) .decline()
  if (.storage(ties.method) != "character" || !.is_constant(ties.method)) .decline()
  rank_in_run <- switch(ties.method,
    average = function(first, last, k) (as.double(first) + last) / 2,
    first = function(first, last, k) k,
    last = function(first, last, k) last - (k - first),
    min = function(first, last, k) first,
    max = function(first, last, k) last,
    .decline()
  )
  n <- length(x)
  if (.unusual(anyNA(x) || n == 0L, "rank() of missing values")) return(.delegate("n1!"))
  sorted <- .reordered(seq_len(n), x, FALSE, TRUE)
  ranks <- .like(rank_in_run(1L, 1L, 1L), n)
  first <- 1L
  for (last in seq_len(n)) {
    if (last == n || .at(x, .at(sorted, last)) != .at(x, .at(sorted, last + 1L))) {
      for (k in first:last) .at(ranks, .at(sorted, k)) <- rank_in_run(first, last, k)
      first <- last + 1L
    }
  }
  .with_names_of(ranks, x)
}

is.unsorted <- function(x, na.rm, strictly = FALSE) {
  if (!.is_number(x) || !missing(na.rm)) .decline()
  strictly <- .flag(strictly)
  if (length(x) <= 1L) return(FALSE)
  if (anyNA(x)) return(NA)
  descends <- function(i) if (strictly) .at(x, i) >= .at(x, i + 1L) else .at(x, i) > .at(x, i + 1L)
  .tally(.generate(length(x) - 1L, descends))$total > 0L
}

# How many of the sorted `breaks` lie below `v`, or also at it unless `strictly`.
.count_below <- function(v, breaks, strictly) {
  below <- 0L
  left <- length(breaks)
  while (left > 0L) {
    half <- left - left %/% 2L
    middle <- .at(breaks, below + half)
    if (isTRUE(if (strictly) middle < v else middle <= v)) below <- below + half
    left <- left - half
  }
  below
}

findInterval <- function(x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE) {
  if (!.is_number(x) || !.is_number(vec)) .decline()
  closed <- .flag(rightmost.closed)
  inside <- .flag(all.inside)
  left.open <- .flag(left.open)
  breaks <- as.double(vec)
  n <- length(breaks)
  if (.rarely(!isFALSE(is.unsorted(breaks)))) .delegate_failure()
  if (.unusual(n < 2L && (anyNA(breaks) || closed || inside), "findInterval() has no interval")) {
    return(.delegate())
  }
  .map(function(v) {
    k <- .count_below(v, breaks, left.open)
    if (k == n && (inside || closed && !left.open && isTRUE(v == .at(breaks, n)))) k <- n - 1L
    if (k == 0L && (inside || closed && left.open && isTRUE(v == .at(breaks, 1L)))) k <- 1L
    if (is.na(v)) NA_integer_ else k
  }, as.double(x))
}
