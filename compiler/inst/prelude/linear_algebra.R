# Matrix products and solvers. Whatever LAPACK cannot do is left to R, which words the error.

.need_matrices <- function(...) {
  .need_numbers(...)
  for (operand in list(...)) if (.rank(operand) > 2L) .decline()
}

.any_complex <- function(x, y) .storage(x) == "complex" || .storage(y) == "complex"

# `flags` are those of tq_multiply(): 1 and 2 transpose a side, 4 says that y is x.
.matrix_product <- function(x, y, rows, inner, columns, flags) {
  result <- .like(0, .cell_count(rows, columns))
  .c_effect("int tq_multiply(double *, const double *, const double *, int, int, int, int)",
            result, as.double(x), as.double(y), rows, inner, columns, flags)
  .with_axes(.with_dim(result, rows, columns), x, if (flags %% 2L == 1L) 2L else 1L,
             y, if (flags %% 4L >= 2L) 1L else 2L, TRUE)
}

.conform <- function(x, y, fits) {
  if (!.rarely(!fits)) return()
  if (length(x) == 0L || length(y) == 0L) .replay("a vector does not fit an empty matrix")
  .fail("base::diag(2) %*% base::diag(3)")
}

# A vector is a row or a column, whichever fits; each product has its own preference.
`%*%` <- function(x, y) {
  if (.any_complex(x, y)) return(.delegate("c2"))
  .need_matrices(x, y)
  inner <- if (is.matrix(x)) .extent(x, 2L) else if (is.matrix(y)) .extent(y, 1L) else length(x)
  rows <- if (is.matrix(x)) .extent(x, 1L) else if (length(x) == inner) 1L else length(x)
  columns <- if (is.matrix(y)) .extent(y, 2L) else if (length(y) == inner) 1L else length(y)
  .conform(x, y, is.matrix(x) || length(x) == inner || inner == 1L)
  .conform(x, y, .extent(y, 1L) == inner || (!is.matrix(y) && inner == 1L))
  .matrix_product(x, y, rows, inner, columns, 0L)
}

crossprod <- function(x, y = NULL) {
  if (.any_complex(x, y)) return(.delegate("c2"))
  .need_matrices(x)
  inner <- .extent(x, 1L)
  rows <- .extent(x, 2L)
  if (.storage(y) == "NULL") return(.matrix_product(x, x, rows, inner, rows, 5L))
  .need_matrices(y)
  as_row <- !is.matrix(y) && inner == 1L
  .conform(x, y, as_row || .extent(y, 1L) == inner)
  .matrix_product(x, y, rows, inner, if (as_row) length(y) else .extent(y, 2L), 1L)
}

tcrossprod <- function(x, y = NULL) {
  if (.any_complex(x, y)) return(.delegate("c2"))
  .need_matrices(x)
  rows <- .extent(x, 1L)
  inner <- .extent(x, 2L)
  if (.storage(y) == "NULL") return(.matrix_product(x, x, rows, inner, rows, 6L))
  .need_matrices(y)
  if (!is.matrix(x) && is.matrix(y) && length(x) == .extent(y, 2L)) {
    rows <- 1L
    inner <- length(x)
  }
  as_row <- is.matrix(x) && !is.matrix(y) && rows == 1L
  .conform(x, y, inner == if (as_row) length(y) else .extent(y, 2L))
  .matrix_product(x, y, rows, inner, if (as_row) 1L else .extent(y, 1L), 2L)
}

# The order of a square matrix, or of a single number.
.order_of <- function(a) {
  n <- .extent(a, 1L)
  if (.rarely(n == 0L || .extent(a, 2L) != n)) .delegate_failure()
  n
}

solve <- function(a, b, tol = 2^-52) {
  if (.any_complex(a, if (!missing(b)) b)) return(.delegate("c2"))
  .need_matrices(a, tol)
  if (!missing(b)) .need_matrices(b)
  if (.rank(a) < 2L && .attributed(a)) return(.delegate())
  n <- .order_of(a)
  columns <- if (missing(b)) n else .extent(b, 2L)
  if (!missing(b) && .rarely(.extent(b, 1L) != n || columns == 0L)) .delegate_failure()
  x <- as.double(if (missing(b)) .generate(n, n, function(i, j) i == j) else b)
  solved <- .c_effect("int tq_solve(tq_call *, const double *, int, double *, int, double)",
                      as.double(a), n, x, columns, as.double(.single(tol)))
  if (.rarely(solved == 0L)) x <- .bare(.delegate())
  if (missing(b)) return(.with_axes(.with_dim(x, n, n), a, 2L, a, 1L, FALSE))
  if (is.matrix(b)) return(.with_axes(.with_dim(x, n, columns), a, 2L, b, 2L, FALSE))
  if (.attributed(a)) .with_names(x, .axis_names(a, 2L)) else x
}

det <- function(x) {
  .need_matrices(x)
  n <- .extent(x, 1L)
  if (.rarely(!is.matrix(x) || .extent(x, 2L) != n)) .delegate_failure()
  value <- .c_effect("double tq_determinant(tq_call *, const double *, int)", as.double(x), n)
  if (.rarely(is.na(value))) .bare(.delegate()) else value
}

.upper_triangle <- function(x, n) {
  as.double(.generate(n, n, function(i, j) if (i <= j) as.double(.at(x, i, j)) else 0))
}

chol <- function(x) {
  .need_matrices(x)
  if (.rank(x) < 2L) .decline()
  if (.rarely(!is.matrix(x))) .replay("the factor of a vector")
  n <- .order_of(x)
  factor <- .upper_triangle(x, n)
  if (.rarely(.c_effect("int tq_cholesky(double *, int)", factor, n) == 0L)) .delegate_failure()
  .with_attributes(.with_dim(factor, n, n), x, "names", "dimnames", "other")
}

chol2inv <- function(x) {
  .need_matrices(x)
  if (.rank(x) < 2L) .decline()
  if (.rarely(!is.matrix(x))) .replay("the factor is a vector")
  n <- .extent(x, 2L)
  if (.rarely(n == 0L || n > .extent(x, 1L))) .delegate_failure()
  inverse <- .upper_triangle(x, n)
  inverted <- .c_effect("int tq_cholesky_inverse(double *, int)", inverse, n)
  if (.rarely(inverted == 0L)) .delegate_failure()
  .with_dim(inverse, n, n)
}

.solve_triangular <- function(a, b, n, upper, transposed) {
  .need_matrices(a, b)
  if (.rarely(n == 0L || n > min(.extent(a, 1L), .extent(a, 2L), .extent(b, 1L)))) {
    .delegate_failure()
  }
  height <- .extent(b, 1L)
  columns <- .extent(b, 2L)
  x <- as.double(.generate(n, columns, function(i, j) .at(b, i + (j - 1L) * height)))
  solved <- .c_effect("int tq_solve_triangular(const double *, int, int, double *, int, int, int)",
                      as.double(a), .extent(a, 1L), n, x, columns, .flag(upper), .flag(transposed))
  if (.rarely(solved == 0L)) .delegate_failure()
  if (.rank(b) < 2L) x else .with_dim_if(x, is.matrix(b), n, columns)
}

backsolve <- function(r, x, k, upper.tri = TRUE, transpose = FALSE) {
  .solve_triangular(r, x, if (missing(k)) .extent(r, 2L) else .size(k), upper.tri, transpose)
}

forwardsolve <- function(l, x, k, upper.tri = FALSE, transpose = FALSE) {
  .solve_triangular(l, x, if (missing(k)) .extent(l, 2L) else .size(k), upper.tri, transpose)
}

# Only the values of a symmetric matrix are sure to be real.
eigen <- function(x, symmetric = FALSE, only.values) {
  .need_matrices(x)
  if (!.is_constant(symmetric) || !isTRUE(symmetric)) .decline()
  .delegate("any{values:d1,vectors:d2}")
}

norm <- function(x, type = "O") {
  .need_matrices(x)
  .need_strings(type)
  if (.rank(type) != 0L) .decline()
  usual <- !.attributed(type) && (is.matrix(x) || isTRUE(type == "2"))
  value <- .c_effect("double tq_norm(tq_call *, const double *, int, int, tq_string)",
                     as.double(x), .extent(x, 1L), .extent(x, 2L), type)
  if (.rarely(!usual || is.na(value))) .bare(.delegate()) else value
}
