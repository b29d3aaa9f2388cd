# What several families share: questions about arguments, and moving elements and shapes around.

# A constant that ranks the storage as c() does: NULL 0, logical 1, integer 2, double 3, complex 4,
# character 5, and all else 6.
.level <- function(x) {
  switch(.storage(x),
    "NULL" = 0L, logical = 1L, integer = 2L, double = 3L, complex = 4L, character = 5L, 6L
  )
}

.widest_level <- function(...) {
  level <- 0L
  for (part in list(...)) if (.level(part) > level) level <- .level(part)
  level
}

.is_number <- function(x) .level(x) >= 1L && .level(x) <= 3L

.is_atomic <- function(x) (.level(x) >= 1L && .level(x) <= 5L) || .storage(x) == "raw"

.is_vector <- function(x) .is_atomic(x) || .storage(x) == "list"

# Whether some argument is a double at run time.
.any_double <- function(...) {
  found <- FALSE
  for (part in list(...)) found <- found || is.double(part)
  found
}

.all_scalar <- function(...) {
  scalar <- TRUE
  for (part in list(...)) scalar <- scalar && .rank(part) == 0L && .is_constant(is.null(part))
  scalar
}

# The bare elements as doubles, or else as integers.
.as_numbers <- function(x, real) if (real) as.double(x) else as.integer(x)

# For a case that would spoil the result's type, or fusion. It is a constant FALSE until the case
# has been met once, after which the call is compiled again.
.unusual <- function(condition, reason) {
  if (.widened()) return(condition)
  if (.rarely(condition)) .guess_failed(reason)
  FALSE
}

# An argument that should have one element, as a bare scalar.
.single <- function(x) {
  if (!.is_atomic(x)) .decline()
  if (.rarely(length(x) != 1L)) .replay("an argument that should be one value is not")
  .with_type_of(.at(x, 1L), x)
}

# An option that should be TRUE or FALSE.
.flag <- function(x) {
  if (.storage(x) != "logical") .decline()
  flag <- .single(x)
  if (.rarely(is.na(flag))) .replay("an option is NA")
  flag
}

# A length or a count, truncated to an integer. R words the error for any other value.
.size <- function(x) {
  if (.level(x) != 2L && .level(x) != 3L) .decline()
  if (.rarely(length(x) != 1L || is.logical(x))) .delegate_failure()
  size <- .at(x, 1L)
  if (.rarely(is.na(size) || size < 0L || size > 2147483647L)) {
    if (!isTRUE(size > -1 && size < 0)) .delegate_failure()
  }
  as.integer(size)
}

# The number of cells of a matrix.
.cell_count <- function(rows, columns) {
  if (.rarely(as.double(rows) * columns > 2147483647)) .replay("a vector is too long")
  rows * columns
}

.filled <- function(value, n) .generate(n, function(i) value)

# No attributes and no dim.
.bare <- function(x) if (.rank(x) == 0L) .with_type_of(.at(x, 1L), x) else .with_dim(x)

# x[position(seq_len(n))], for positions that are all in range.
.gathered <- function(x, n, position) {
  if (.attributed(x) || !.is_atomic(x)) return(x[.generate(n, position)])
  .with_type_of(.generate(n, function(i) .at(x, position(i))), x)
}

.with_extents <- function(x, extents) {
  if (!.is_constant(length(extents)) || length(extents) < 2L || length(extents) > 5L) .decline()
  extent <- function(axis) .at(extents, axis)
  switch(length(extents) - 1L,
    .with_dim(x, extent(1L), extent(2L)),
    .with_dim(x, extent(1L), extent(2L), extent(3L)),
    .with_dim(x, extent(1L), extent(2L), extent(3L), extent(4L)),
    .with_dim(x, extent(1L), extent(2L), extent(3L), extent(4L), extent(5L))
  )
}

.extents <- function(x) {
  extent <- function(axis) .extent(x, axis)
  switch(if (.storage(x) == "data.frame") 1L else .rank(x) - 1L,
    c(extent(1L), extent(2L)),
    c(extent(1L), extent(2L), extent(3L)),
    c(extent(1L), extent(2L), extent(3L), extent(4L)),
    c(extent(1L), extent(2L), extent(3L), extent(4L), extent(5L)),
    .decline()
  )
}

# The bare `x` with the dim of `from`, which is as long.
.with_dim_of <- function(x, from) {
  if (.rank(from) < 2L) return(x)
  if (.rank(from) > 2L) return(.with_extents(x, .extents(from)))
  .with_dim_if(x, is.matrix(from), .extent(from, 1L), .extent(from, 2L))
}

# The bare `x` with the dim, names and dimnames of `from`, which is as long.
.shaped_like <- function(x, from) .with_attributes(.with_dim_of(x, from), from, "names", "dimnames")

# The same with all other attributes too.
.dressed_like <- function(x, from) {
  .with_attributes(.with_dim_of(x, from), from, "names", "dimnames", "other")
}
