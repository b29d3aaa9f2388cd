# Questions about values and types, and comparisons of whole objects.

identity <- function(x) x

force <- function(x) x

.is_flag_of <- function(x, wanted) {
  if (.storage(x) == "any") .decline()
  if (!.is_number(x) || !is.logical(x) || length(x) != 1L) return(FALSE)
  .holds(if (wanted) .at(x, 1L) else !.at(x, 1L))
}

isTRUE <- function(x) .is_flag_of(x, TRUE)

isFALSE <- function(x) .is_flag_of(x, FALSE)

xor <- function(x, y) (x | y) & !(x & y)

anyNA <- function(x) {
  if (is.null(x)) return(FALSE)
  if (!.is_atomic(x)) .decline()
  .tally(is.na(.bare(x)))$total > 0L
}

# Applies `of_double` or `of_integer`, as the storage of `x` says.
.test_numbers <- function(x, of_double, of_integer) {
  if (!.is_number(x)) .decline()
  .shaped_like(if (.level(x) == 3L) .map(of_double, as.double(x)) else .map(of_integer, x), x)
}

# Of a double: NA, and not another NaN.
.is_na_itself <- function(v) .holds(.c("tq_int tq_is_na_real(double)", v) == 1L)

is.nan <- function(x) {
  .test_numbers(x, function(v) is.na(v) && !.is_na_itself(v), function(v) FALSE)
}

is.finite <- function(x) .test_numbers(x, function(v) !is.na(v - v), function(v) !is.na(v))

is.infinite <- function(x) .test_numbers(x, function(v) isTRUE(abs(v) == Inf), function(v) FALSE)

is.atomic <- function(x) if (.is_vector(x)) .is_atomic(x) else .decline()

is.recursive <- function(x) if (.is_vector(x)) !.is_atomic(x) else .decline()

is.vector <- function(x) {
  if (is.null(x)) return(FALSE)
  if (!.is_vector(x)) .decline()
  !is.array(x) && !.attributed(.with_attributes(.bare(x), x, "other"))
}

# For the classes that only an object of unknown type can have.
.never_of_plain <- function(x) if (is.null(x) || .is_vector(x)) FALSE else .decline()

is.factor <- function(x) .never_of_plain(x)

is.object <- function(x) .never_of_plain(x)

is.environment <- function(x) .never_of_plain(x)

is.data.frame <- function(x) .storage(x) == "data.frame" || .never_of_plain(x)

typeof <- function(x) {
  if (!.is_vector(x)) .decline()
  if (!.is_number(x)) return(.storage(x))
  if (is.double(x)) "double" else if (is.integer(x)) "integer" else "logical"
}

.same_element <- function(a, b) {
  if (!is.na(a) && !is.na(b)) return(a == b)
  is.na(a) && is.na(b) && (!.is_number(a) || is.nan(a) == is.nan(b))
}

identical <- function(x, y) {
  if (is.null(x) || is.null(y)) return(is.null(x) && is.null(y))
  if (!.is_atomic(x) || !.is_atomic(y) || .level(x) == 4L || .level(y) == 4L) .decline()
  if (.rank(x) > 2L || .rank(y) > 2L) .decline()
  if (.is_number(x) != .is_number(y) || !.is_number(x) && .level(x) != .level(y)) return(FALSE)
  if (is.double(x) != is.double(y) || is.integer(x) != is.integer(y)) return(FALSE)
  if (length(x) != length(y) || is.matrix(x) != is.matrix(y) || NROW(x) != NROW(y)) return(FALSE)
  if (NCOL(x) != NCOL(y)) return(FALSE)
  for (i in seq_along(x)) if (!.same_element(.at(x, i), .at(y, i))) return(FALSE)
  if (.attributed(x) || .attributed(y)) .delegate() else TRUE
}
