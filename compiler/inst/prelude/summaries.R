# Reductions of whole vectors. Totals are kept in long double and in R's order.

# R does not round a total that is just above the largest double down to it.
.rounded_total <- function(total) {
  largest <- 1.7976931348623157e308
  rounded <- as.double(total)
  if (.rarely(isTRUE(abs(rounded) == largest))) {
    if (.holds(total > largest) || .holds(total < -largest)) rounded <- rounded * 2
  }
  rounded
}

.count_true <- function(x, na.rm) {
  tally <- .tally(x)
  if (tally$gaps > 0L && !na.rm) NA_integer_ else tally$total
}

.extended_total <- function(x, na.rm) {
  total <- .extended(0)
  for (v in as.double(x)) if (!(na.rm && is.na(v))) total <- total + v
  total
}

.total <- function(x, na.rm) {
  if (is.null(x)) return(0)
  if (.rank(x) == 0L) return(if (na.rm && is.na(x)) 0 else as.double(x))
  if (.level(x) < 3L) {
    tally <- .tally(x)
    return(if (tally$gaps > 0L && !na.rm) NA_real_ else as.double(tally$total))
  }
  .rounded_total(.extended_total(x, na.rm))
}

.complex_sum <- function(x, na.rm) {
  if (.unusual(is.null(x), "the sum of NULL")) return(0L)
  real <- .extended(0)
  imaginary <- .extended(0)
  for (z in x) {
    if (na.rm && is.na(z)) next
    real <- real + Re(z)
    imaginary <- imaginary + Im(z)
  }
  .complex_of(as.double(real), as.double(imaginary))
}

sum <- function(..., na.rm = FALSE) {
  na.rm <- .flag(na.rm)
  level <- .widest_level(...)
  if (...length() == 1L && level == 1L) return(.count_true(..1, na.rm))
  if (...length() == 1L && level == 4L) return(.complex_sum(..1, na.rm))
  if (level > 3L) .decline()
  total <- 0
  overflowed <- FALSE
  for (part in list(...)) {
    total <- total + .total(part, na.rm)
    overflowed <- overflowed || isTRUE(abs(total) > 2147483647)
  }
  if (level == 3L) return(if (.any_double(...) || overflowed) total else as.integer(total))
  if (.unusual(overflowed, "a sum of integers is too large for one")) total else as.integer(total)
}

.product <- function(x, na.rm) {
  if (.rank(x) == 0L) return(if (na.rm && is.na(x)) 1 else as.double(x))
  product <- .extended(1)
  for (v in as.double(x)) if (!(na.rm && is.na(v))) product <- product * v
  rounded <- .rounded_total(product)
  if (.rarely(is.na(rounded)) && !is.double(x)) NA_real_ else rounded
}

prod <- function(..., na.rm = FALSE) {
  na.rm <- .flag(na.rm)
  if (.widest_level(...) > 3L) .decline()
  product <- 1
  for (part in list(...)) if (!is.null(part)) product <- product * .product(part, na.rm)
  product
}

mean <- function(x, trim, na.rm = FALSE) {
  if (!missing(trim) || !.is_number(x)) .decline()
  na.rm <- .flag(na.rm)
  if (.level(x) < 3L) {
    tally <- .tally(x)
    if (tally$gaps > 0L && !na.rm) return(NA_real_)
    return(as.double(.extended(tally$total) / as.double(length(x) - tally$gaps)))
  }
  values <- as.double(x)
  total <- .extended(0)
  left_out <- 0L
  for (v in values) if (na.rm && is.na(v)) left_out <- left_out + 1L else total <- total + v
  n <- as.double(length(x) - left_out)
  centre <- total / n
  if (!is.double(x)) return(as.double(centre))
  if (.rarely(!is.finite(as.double(total)))) {
    if (is.finite(as.double(centre))) .replay("the total behind a mean overflows")
    return(as.double(centre))
  }
  residue <- .extended(0)
  for (v in values) if (!(na.rm && is.na(v))) residue <- residue + (v - centre)
  as.double(centre + residue / n)
}

.beats <- function(greatest, a, b) if (greatest) a > b else a < b

# The value that every other beats or equals. Integers too are compared as doubles, which is exact.
.weakest <- function(greatest) if (greatest) -Inf else Inf

.extreme_of_scalars <- function(greatest, real, first, ...) {
  best <- .as_numbers(first, real)
  if (!real) {
    for (part in list(...)) best <- .whole_extreme(greatest, best, as.integer(part))
    return(best)
  }
  has_gap <- is.na(best)
  for (part in list(...)) {
    v <- as.double(part)
    has_gap <- has_gap | is.na(v)
    if (.holds(.beats(greatest, v, best))) best <- v
  }
  if (.rarely(has_gap)) {
    best <- NaN
    for (part in list(first, ...)) if (.is_na_itself(as.double(part))) best <- NA_real_
  }
  if (.any_double(first, ...)) best else as.integer(best)
}

.extreme_of_nothing <- function(greatest) {
  if (greatest) .warn("max(numeric())") else .warn("min(numeric())")
  .weakest(greatest)
}

.extreme <- function(greatest, na.rm, ...) {
  level <- .widest_level(...)
  if (level == 0L || level > 3L) .decline()
  real <- level == 3L
  if (.is_constant(na.rm) && !na.rm && .all_scalar(...)) {
    return(.extreme_of_scalars(greatest, real, ...))
  }
  best <- .weakest(greatest)
  empty <- TRUE
  has_gap <- FALSE
  has_na <- FALSE
  for (part in list(...)) {
    if (!is.null(part)) {
      gaps <- 0L
      for (v in .as_numbers(part, real)) {
        if (.rarely(is.na(v))) {
          gaps <- gaps + 1L
          if (!real || .is_na_itself(v)) has_na <- TRUE
        } else if (.holds(.beats(greatest, as.double(v), best))) {
          best <- as.double(v)
        }
      }
      has_gap <- has_gap || gaps > 0L
      empty <- empty && gaps == length(part)
    }
  }
  if (.rarely(has_gap && !na.rm)) {
    best <- if (has_na) NA_real_ else NaN
  } else if (if (real) .rarely(empty) else .unusual(empty, "the extreme of no integers")) {
    return(.extreme_of_nothing(greatest))
  }
  if (.any_double(...)) best else as.integer(best)
}

min <- function(..., na.rm = FALSE) .extreme(FALSE, .flag(na.rm), ...)

max <- function(..., na.rm = FALSE) .extreme(TRUE, .flag(na.rm), ...)

range <- function(..., na.rm = FALSE, finite = FALSE) {
  if (!missing(finite)) {
    if (.widest_level(...) > 3L || ...length() == 0L) .decline()
    x <- c(...)
    if (.flag(finite)) return(range(x[is.finite(x)]))
  }
  na.rm <- .flag(na.rm)
  c(.extreme(FALSE, na.rm, ...), .extreme(TRUE, na.rm, ...))
}

# any() looks for a TRUE, all() for a FALSE.
.search_for <- function(wanted, na.rm, ...) {
  if (.widest_level(...) > 2L) .decline()
  force(na.rm)
  has_na <- FALSE
  for (part in list(...)) {
    if (!is.null(part)) {
      for (v in as.logical(part)) {
        if (.rarely(is.na(v))) has_na <- TRUE else if (v == wanted) return(wanted)
      }
    }
  }
  if (has_na && !na.rm) NA else !wanted
}

any <- function(..., na.rm = FALSE) .search_for(TRUE, .flag(na.rm), ...)

all <- function(..., na.rm = FALSE) .search_for(FALSE, .flag(na.rm), ...)

.named_after <- function(positions, x) {
  if (.attributed(x)) .with_attributes(positions, x[positions], "names") else positions
}

which <- function(x, arr.ind = FALSE) {
  if (.storage(x) != "logical") .decline()
  positions <- .filter(length(x), function(i) .at(x, i), function(i) i)
  if (!.flag(arr.ind) || !is.array(x)) return(.named_after(positions, x))
  if (.rank(x) != 2L) .decline()
  if (.attributed(x)) return(.delegate("i2!"))
  rows <- .extent(x, 1L)
  cells <- .generate(length(positions), 2L, function(i, j) {
    offset <- .at(positions, i) - 1L
    1L + if (j == 1L) offset %% rows else offset %/% rows
  })
  .with_dimnames(cells, list(NULL, c("row", "col")))
}

.which_extreme <- function(greatest, x) {
  if (!.is_number(x)) .decline()
  real <- .level(x) == 3L
  values <- .as_numbers(x, real)
  best <- .weakest(greatest)
  position <- 0L
  leading_gaps <- 0L
  for (i in seq_along(values)) {
    v <- .at(values, i)
    if (.rarely(is.na(v))) {
      if (leading_gaps == i - 1L) leading_gaps <- i
    } else if (.holds(.beats(greatest, as.double(v), best))) {
      best <- as.double(v)
      position <- i
    }
  }
  if (.unusual(leading_gaps == length(x), "no extreme to find")) return(integer(0L))
  .named_after(if (position == 0L) leading_gaps + 1L else position, x)
}

which.min <- function(x) .which_extreme(FALSE, x)

which.max <- function(x) .which_extreme(TRUE, x)
