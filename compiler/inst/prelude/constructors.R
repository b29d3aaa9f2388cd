# New vectors, matrices and arrays, and the questions about their shape.

numeric <- function(length = 0L) .filled(0, .size(length))

double <- function(length = 0L) .filled(0, .size(length))

integer <- function(length = 0L) .filled(0L, .size(length))

logical <- function(length = 0L) .filled(FALSE, .size(length))

character <- function(length = 0L) .filled("", .size(length))

raw <- function(length = 0L) .filled(as.raw(0L), .size(length))

vector <- function(mode = "logical", length = 0L) {
  if (.storage(mode) != "character" || !.is_constant(mode)) .decline()
  n <- .size(length)
  if (mode == "list") .like(list(), n) else .filled(.zero_of(mode), n)
}

.zero_of <- function(storage) {
  switch(storage,
    numeric = , double = 0, integer = 0L, logical = FALSE, character = "", complex = 0i,
    raw = as.raw(0L), .decline()
  )
}

.complex_of <- function(real, imaginary) {
  .c("tq_complex tq_complex_of(double, double)", real, imaginary)
}

complex <- function(length.out = 0L, real = 0, imaginary = 0, modulus = 1, argument = 0) {
  n <- .size(length.out)
  if (!missing(modulus) || !missing(argument)) {
    if (!.is_number(modulus) || !.is_number(argument)) .decline()
    if (!missing(length.out) || !.all_scalar(modulus, argument)) .decline()
    return(.bare(modulus) * exp(1i * .bare(argument)))
  }
  if (missing(real) && missing(imaginary)) return(.filled(0i, n))
  if (!.is_number(real) || !.is_number(imaginary)) .decline()
  odd <- length(real) == 0L || length(imaginary) == 0L || n > max(length(real), length(imaginary))
  if (.unusual(odd, "complex() pads its parts")) return(.delegate())
  .map(.complex_of, as.double(real), as.double(imaginary))
}

# `x` is bare. Only an empty one is padded.
.recycled <- function(x, n) {
  if (!.is_atomic(x)) return(x[.recycled(seq_along(x), n)])
  if (.rank(x) == 0L) return(.with_type_of(.filled(.at(x, 1L), n), x))
  size <- length(x)
  if (.is_constant(n == size) && n == size) return(x)
  if (n <= size) return(.gathered(x, n, function(i) i))
  if (.rarely(size == 0L)) return(x[.filled(1L, n)])
  out <- .like(x, n)
  for (i in seq_len(size)) .at(out, i) <- .at(x, i)
  for (i in seq_len(n - size)) .at(out, i + size) <- .at(out, i)
  .with_type_of(out, x)
}

# The extent that matrix() chooses when it is given only the other.
.other_extent <- function(size, extent) {
  if (.rarely(extent == 0L)) {
    if (size > 0L) .delegate_failure()
    return(0L)
  }
  if (size == 0L) 0L else (size - 1L) %/% extent + 1L
}

matrix <- function(data = NA, nrow = 1L, ncol = 1L, byrow = FALSE, dimnames = NULL) {
  if (!.is_atomic(data)) .decline()
  size <- length(data)
  byrow <- .flag(byrow)
  columns <- .size(ncol)
  rows <- if (missing(nrow)) .other_extent(size, columns) else .size(nrow)
  if (missing(ncol) && !missing(nrow)) columns <- .other_extent(size, rows)
  cells <- .cell_count(rows, columns)
  if (.rank(data) == 0L) {
    out <- .with_type_of(.generate(rows, columns, function(i, j) .at(data, 1L)), data)
  } else {
    if (.rarely(size > 1L && (cells == 0L || cells %% size != 0L))) {
      .r("base::matrix(raw(.), ., .)", "r2", size, rows, columns)
    }
    if (.level(data) == 4L && .rarely(size == 0L)) .replay("R pads a complex matrix in its own way")
    values <- .recycled(.bare(data), cells)
    out <- if (byrow) t(.with_dim(values, columns, rows)) else .with_dim(values, rows, columns)
  }
  if (is.null(dimnames)) out else `dimnames<-`(out, dimnames)
}

array <- function(data = NA, dim = length(data), dimnames = NULL) {
  if (!.is_atomic(data) || !.is_number(dim) || .rank(dim) != 1L) .decline()
  if (.unusual(.attributed(dim), "the extents have names")) return(.delegate("any"))
  if (.level(data) == 4L && .rarely(length(data) == 0L)) .replay("R pads a complex array")
  cells <- 1L
  for (extent in dim) cells <- .cell_count(cells, .size(extent))
  out <- .with_extents(.recycled(.bare(data), cells), as.integer(dim))
  if (is.null(dimnames)) out else `dimnames<-`(out, dimnames)
}

.has_no_dim <- function(x) {
  if (.storage(x) == "data.frame") return(is.null(x))
  if (!is.null(x) && !.is_vector(x)) .decline()
  is.null(x) || .rank(x) < 2L || .unusual(!is.array(x), "a matrix was dropped to a vector")
}

dim <- function(x) if (.has_no_dim(x)) NULL else .extents(x)

nrow <- function(x) if (.has_no_dim(x)) NULL else .extent(x, 1L)

ncol <- function(x) if (.has_no_dim(x)) NULL else .extent(x, 2L)

NROW <- function(x) {
  if (!.is_vector(x)) .decline()
  if (is.array(x)) .extent(x, 1L) else length(x)
}

NCOL <- function(x) {
  if (!.is_vector(x)) .decline()
  if (is.array(x)) .extent(x, 2L) else 1L
}
