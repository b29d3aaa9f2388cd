# Running totals and extremes, elementwise extremes, and differences.

.with_names_of <- function(x, from) .with_attributes(x, from, "names")

# `advance` takes the carry and a number. Newer Rs let an NA replace an earlier NaN.
.scan_doubles <- function(x, carry, advance) {
  values <- as.double(x)
  n <- length(values)
  out <- .like(0, n)
  for (i in seq_len(n)) {
    v <- .at(values, i)
    if (.rarely(is.na(v))) {
      if (!is.na(carry) || .r_version >= 40500L && !is.nan(v)) carry <- v
    } else {
      carry <- advance(carry, v)
    }
    .at(out, i) <- as.double(carry)
  }
  out
}

.running_integer_sum <- function(x) {
  out <- .like(0L, length(x))
  total <- 0L
  for (i in seq_along(x)) {
    v <- .at(x, i)
    if (.rarely(.holds(abs(as.double(total) + v) > 2147483647))) {
      .warn("cumsum(c(2147483647L, 1L))")
      total <- NA_integer_
    }
    total <- total + v
    .at(out, i) <- total
  }
  out
}

cumsum <- function(x) {
  if (!.is_number(x)) .decline()
  out <- if (is.double(x)) {
    .scan_doubles(x, .extended(0), function(total, v) total + v)
  } else {
    .running_integer_sum(as.integer(x))
  }
  .with_names_of(out, x)
}

cumprod <- function(x) {
  if (!.is_number(x)) .decline()
  out <- .scan_doubles(x, .extended(1), function(product, v) product * v)
  .with_names_of(out, x)
}

.running_extreme <- function(greatest, x) {
  if (!.is_number(x)) .decline()
  advance <- function(best, v) if (.holds(if (greatest) v >= best else v <= best)) v else best
  out <- .scan_doubles(x, .weakest(greatest), advance)
  .with_names_of(if (is.double(x)) out else as.integer(out), x)
}

cummax <- function(x) .running_extreme(TRUE, x)

cummin <- function(x) .running_extreme(FALSE, x)

# Of two missing values the later wins; of two equal ones, the earlier.
.parallel_choice <- function(greatest, na.rm, real, first, ...) {
  best <- .as_numbers(first, real)
  for (part in list(...)) {
    v <- .as_numbers(part, real)
    wins <- isTRUE(.beats(greatest, v, best)) | is.na(if (na.rm) best else v)
    if (wins) best <- v
  }
  best
}

.parallel_extreme <- function(greatest, na.rm, first, ...) {
  if (...length() == 0L) .decline()
  for (part in list(first, ...)) if (!.is_number(part)) .decline()
  real <- .widest_level(first, ...) == 3L
  out <- .map(function(...) .parallel_choice(greatest, na.rm, real, ...), first, ...)
  if (real && !.any_double(first, ...)) out <- as.integer(out)
  n <- length(out)
  for (part in list(first, ...)) {
    if (.rarely(length(part) != n && n > 0L && n %% length(part) != 0L)) .warn("pmin(1:2, 1:3)")
  }
  if (.rank(first) >= 2L) {
    if (.unusual(length(first) != n, "a matrix is recycled")) return(.delegate("any"))
  } else if (.attributed(first) && length(first) != n) {
    return(.with_attributes(out, first, "other"))
  }
  .dressed_like(out, first)
}

pmin <- function(..., na.rm = FALSE) .parallel_extreme(FALSE, .flag(na.rm), ...)

pmax <- function(..., na.rm = FALSE) .parallel_extreme(TRUE, .flag(na.rm), ...)

.lagged_difference <- function(x, lag) {
  n <- NROW(x) - lag
  if (.rank(x) == 2L) return(x[lag + seq_len(n), , drop = FALSE] - x[seq_len(n), , drop = FALSE])
  .gathered(x, n, function(i) i + lag) - .gathered(x, n, function(i) i)
}

.positive_count <- function(x) {
  count <- .size(x)
  if (.rarely(count < 1L || count != .single(x))) .delegate_failure()
  count
}

diff <- function(x, lag = 1L, differences = 1L) {
  if (.level(x) < 1L || .level(x) > 4L || .rank(x) > 2L) .decline()
  lag <- .positive_count(lag)
  differences <- .positive_count(differences)
  too_short <- as.double(lag) * differences >= NROW(x)
  if (.rank(x) == 2L || is.logical(x)) {
    odd <- too_short || .rank(x) == 2L && !is.matrix(x)
    if (.unusual(odd, "too few rows to difference")) return(.delegate("any"))
  } else if (!(.is_constant(differences) && differences == 1L) && too_short) {
    return(x[0L])
  }
  out <- .lagged_difference(x, min(lag, NROW(x)))
  if (differences > 1L) for (pass in 2L:differences) out <- .lagged_difference(out, lag)
  out
}
