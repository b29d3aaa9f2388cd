# Matching, duplicates, sets and counts.

# For each of `x`, its first position in `table`, or 0.
.hashed_match <- function(x, table) {
  found <- .like(0L, length(x))
  if (.level(x) == 5L) {
    done <- .c_effect(
      "int tq_match_strings(tq_call *, int *, const tq_string *, int, const tq_string *, int)",
      found, x, length(x), table, length(table)
    )
    if (.rarely(done == 0L)) found <- as.integer(.r("base::match(., ., 0L)", "i1!", x, table))
  } else if (.widest_level(x, table) == 3L) {
    .c_effect(
      "void tq_match_doubles(tq_call *, int *, const double *, tq_int, const double *, tq_int)",
      found, as.double(x), length(x), as.double(table), length(table)
    )
  } else {
    .c_effect(
      "void tq_match_integers(tq_call *, int *, const int *, tq_int, const int *, tq_int)",
      found, as.integer(x), length(x), as.integer(table), length(table)
    )
  }
  found
}

.first_position <- function(v, table) {
  if (.rarely(is.na(v))) {
    for (i in seq_along(table)) if (.same_element(v, .at(table, i))) return(i)
  } else {
    for (i in seq_along(table)) if (isTRUE(.at(table, i) == v)) return(i)
  }
  0L
}

.is_matchable <- function(x) .is_number(x) || .level(x) == 5L

.matches <- function(x, table) {
  if (is.null(x)) return(integer(0L))
  if (.is_matchable(x) && .level(table) == 0L) return(.map(function(v) 0L, x))
  if (!.is_matchable(x) || !.is_matchable(table) || .is_number(x) != .is_number(table)) .decline()
  if (.rank(x) == 0L || .is_number(x) && .is_constant(length(table)) && length(table) <= 4L) {
    return(.map(function(v) .first_position(v, table), x))
  }
  .hashed_match(x, table)
}

match <- function(x, table, nomatch = NA_integer_) {
  if (!.is_number(nomatch)) .decline()
  found <- .matches(x, table)
  nomatch <- as.integer(.single(nomatch))
  .map(function(position) if (position == 0L) nomatch else position, found)
}

`%in%` <- function(x, table) .matches(x, table) > 0L

is.element <- function(el, set) .matches(el, set) > 0L

# On a matrix, R compares whole rows.
.repeats <- function(x) {
  if (!.is_matchable(x) || .rank(x) > 1L) .decline()
  .hashed_match(x, x) != seq_along(x)
}

.kept_where <- function(x, keep) {
  .with_type_of(.filter(length(x), function(i) .at(keep, i), function(i) .at(x, i)), x)
}

duplicated <- function(x, incomparables, fromLast = FALSE) {
  if (!missing(incomparables) || .rank(x) > 1L || !.is_matchable(x)) .decline()
  if (.flag(fromLast)) rev(.repeats(rev(.bare(x)))) else .repeats(x)
}

unique <- function(x) if (is.null(x)) NULL else .kept_where(x, !.repeats(x))

anyDuplicated <- function(x) .first_position(TRUE, .repeats(x))

.set_of <- function(x) {
  if (!is.null(x) && !.is_matchable(x)) .decline()
  if (is.null(x)) NULL else .bare(x)
}

union <- function(x, y) unique(c(.set_of(x), .set_of(y)))

intersect <- function(x, y) {
  if (is.null(x) || is.null(y)) return(NULL)
  members <- .set_of(x)
  c(.kept_where(members, .matches(members, y) > 0L & !.repeats(members)), .set_of(y)[0L])
}

setdiff <- function(x, y) {
  if (is.null(x)) return(NULL)
  members <- .set_of(x)
  .kept_where(members, .matches(members, y) == 0L & !.repeats(members))
}

setequal <- function(x, y) all(.matches(x, y) > 0L) && all(.matches(y, x) > 0L)

tabulate <- function(bin, nbins) {
  if (.level(bin) != 2L && .level(bin) != 3L) .decline()
  if (.rarely(is.logical(bin))) .delegate_failure()
  bins <- as.integer(bin)
  n <- if (missing(nbins)) max(1L, bins, na.rm = TRUE) else .size(nbins)
  counts <- .filled(0L, n)
  for (v in bins) if (.holds(v >= 1L) && .holds(v <= n)) .at(counts, v) <- .at(counts, v) + 1L
  counts
}

rle <- function(x) {
  if (!.is_matchable(x) || .rank(x) > 1L) .decline()
  if (.is_constant(.attributed(x)) && !.attributed(x)) .runs_of(x) else .delegate()
}

.runs_of <- function(x) {
  n <- length(x)
  ends_run <- function(i) i == n || !isTRUE(.at(x, i) == .at(x, i + 1L))
  ends <- .filter(n, ends_run, function(i) i)
  runs <- .generate(length(ends), function(k) .at(ends, k) - if (k > 1L) .at(ends, k - 1L) else 0L)
  .r(
    "(function(v, n) `class<-`(list(lengths = n, values = v), 'rle'))(., .)",
    "any{lengths:i1,values:t1}", .gathered(x, length(ends), function(k) .at(ends, k)), runs
  )
}
