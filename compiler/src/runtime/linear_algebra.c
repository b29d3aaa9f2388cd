/* Matrix products and factorisations, by the same BLAS and LAPACK routines that R would call. */
#include "call.h"

#include <R_ext/BLAS.h>
#include <R_ext/Lapack.h>
#include <math.h>
#include <string.h>

/* ---- Products. */

/* A factor as it enters the product: element (i, j) is at i * row_step + j * column_step. */
typedef struct Factor {
    const double *values;
    int stored_rows, stored_columns, transposed;
    tq_int row_step, column_step;
} Factor;

static Factor make_factor(const double *values, int rows, int columns, int transposed) {
    if (transposed) return (Factor){values, columns, rows, 1, columns, 1};
    return (Factor){values, rows, columns, 0, 1, rows};
}

/* R's test adds neighbours, so two huge values count as well. */
static int looks_finite(Factor factor) {
    const double *x = factor.values;
    tq_int n = (tq_int)factor.stored_rows * factor.stored_columns;
    int finite = n % 2 == 0 || isfinite(x[0]);
    for (tq_int i = n % 2; i < n; i += 2) finite &= isfinite(x[i] + x[i + 1]) != 0;
    return finite;
}

static void multiply_by_loops(double *z, Factor x, Factor y, int rows, int inner, int columns,
                              int extended) {
    for (tq_int j = 0; j < columns; j++)
        for (tq_int i = 0; i < rows; i++) {
            const double *a = x.values + i * x.row_step, *b = y.values + j * y.column_step;
            long double total = 0;
            for (tq_int k = 0; k < inner; k++) {
                double term = a[k * x.column_step] * b[k * y.row_step];
                total = extended ? total + term : (double)total + term;
            }
            *z++ = (double)total;
        }
}

static void mirror_upper_triangle(double *x, tq_int n) {
    for (tq_int j = 0; j < n; j++)
        for (tq_int i = j + 1; i < n; i++) x[i + j * n] = x[j + i * n];
}

static const double blas_one = 1, blas_zero = 0;
static const int blas_step = 1;

static const char *blas_transposition(int transposed) {
    return transposed ? "T" : "N";
}

static void multiply_vector(double *z, Factor matrix, int transposed, const double *vector) {
    F77_CALL(dgemv)
    (blas_transposition(transposed), &matrix.stored_rows, &matrix.stored_columns, &blas_one,
     matrix.values, &matrix.stored_rows, vector, &blas_step, &blas_zero, z, &blas_step FCONE);
}

int tq_multiply(double *z, const double *left, const double *right, int rows, int inner,
                int columns, int flags) {
    Factor x = make_factor(left, rows, inner, (flags & TQ_TRANSPOSE_LEFT) != 0);
    Factor y = make_factor(right, inner, columns, (flags & TQ_TRANSPOSE_RIGHT) != 0);
    static SEXP option;
    if (!option) option = Rf_install("matprod");
    char method = CHAR(Rf_asChar(Rf_GetOption1(option)))[0];
    int internal = method == 'i', unchecked = method == 'b';
    if (rows == 0 || inner == 0 || columns == 0 || internal ||
        !(unchecked || (looks_finite(x) && looks_finite(y)))) {
        multiply_by_loops(z, x, y, rows, inner, columns, internal);
    } else if (flags & TQ_SYMMETRIC) {
        F77_CALL(dsyrk)
        ("U", blas_transposition(x.transposed), &rows, &inner, &blas_one, left, &x.stored_rows,
         &blas_zero, z, &rows FCONE FCONE);
        mirror_upper_triangle(z, rows);
    } else if (columns == 1) {
        multiply_vector(z, x, x.transposed, right);
    } else if (rows == 1) {
        multiply_vector(z, y, !y.transposed, left);
    } else {
        F77_CALL(dgemm)
        (blas_transposition(x.transposed), blas_transposition(y.transposed), &rows, &columns,
         &inner, &blas_one, left, &x.stored_rows, right, &y.stored_rows, &blas_zero, z,
         &rows FCONE FCONE);
    }
    return 1;
}

/* ---- Factorisations. */

/* A copy of a square matrix to factorise, with LAPACK's work space. */
typedef struct Factorisation {
    tq_ref *buffer;
    double *lu, *work;
    int *pivots;
} Factorisation;

static Factorisation copy_to_factorise(tq_call *call, const double *a, tq_int n) {
    tq_ref *buffer = tq_alloc(call, TQ_DOUBLE, n * n + 5 * n, 0);
    double *lu = memcpy(buffer->data, a, n * n * sizeof *a);
    return (Factorisation){buffer, lu, lu + n * n, (int *)(lu + n * n + 4 * n)};
}

/* The largest column sum of magnitudes; not finite if any element is not. */
static double one_norm(const double *a, tq_int n) {
    double norm = 0;
    for (tq_int j = 0; j < n; j++) {
        double total = 0;
        for (tq_int i = 0; i < n; i++) total += fabs(a[i + j * n]);
        if (total > norm || isnan(total)) norm = total;
    }
    return norm;
}

/* At least the one-norm of the inverse: substitution in which no term is allowed to cancel. */
static double inverse_norm_bound(const double *lu, tq_int n, double *sums) {
    for (tq_int j = 0; j < n; j++) {
        double total = 1;
        for (tq_int i = 0; i < j; i++) total += fabs(lu[i + j * n]) * sums[i];
        sums[j] = total / fabs(lu[j + j * n]);
    }
    double bound = 0;
    for (tq_int j = n - 1; j >= 0; j--) {
        for (tq_int i = j + 1; i < n; i++) sums[j] += fabs(lu[i + j * n]) * sums[i];
        bound += sums[j];
    }
    return bound;
}

/* LAPACK's estimate of the condition number costs more than solving a small system. It never
 * exceeds the true number, so it is not needed where a bound on that is far from the limit. */
static int is_well_conditioned(Factorisation f, int n, double norm, double tolerance) {
    double bound = norm * inverse_norm_bound(f.lu, n, f.work), reciprocal = 0;
    if (norm > 1e-100 && norm < 1e100 && bound < 1e10 && bound * tolerance < 1e-3) return 1;
    if (!isfinite(one_norm(f.lu, n))) return 0;
    int status = 0;
    F77_CALL(dgecon)("1", &n, f.lu, &n, &norm, &reciprocal, f.work, f.pivots, &status FCONE);
    return status == 0 && reciprocal >= tolerance;
}

int tq_solve(tq_call *call, const double *a, int n, double *b, int columns, double tolerance) {
    double norm = one_norm(a, n);
    if (!isfinite(norm)) return 0;
    Factorisation f = copy_to_factorise(call, a, n);
    int status = 0;
    F77_CALL(dgesv)(&n, &columns, f.lu, &n, f.pivots, b, &n, &status);
    int solved = status == 0 && is_well_conditioned(f, n, norm, tolerance);
    TQ_RELEASE(call, f.buffer);
    return solved;
}

/* R goes by way of the logarithm, which shows in the last bits. */
double tq_determinant(tq_call *call, const double *a, int n) {
    if (n == 0) return 1;
    Factorisation f = copy_to_factorise(call, a, n);
    int status = 0;
    F77_CALL(dgetrf)(&n, &n, f.lu, &n, f.pivots, &status);
    double sign = 1, modulus = status == 0 ? 0 : -INFINITY;
    for (tq_int i = 0; status == 0 && i < n; i++) {
        double pivot = f.lu[i + i * n];
        modulus += log(fabs(pivot));
        if ((pivot < 0) != (f.pivots[i] != i + 1)) sign = -sign;
    }
    TQ_RELEASE(call, f.buffer);
    return sign * exp(modulus);
}

int tq_cholesky(double *a, int n) {
    int status = 0;
    F77_CALL(dpotrf)("U", &n, a, &n, &status FCONE);
    return status == 0;
}

int tq_cholesky_inverse(double *a, int n) {
    int status = 0;
    F77_CALL(dpotri)("U", &n, a, &n, &status FCONE);
    mirror_upper_triangle(a, n);
    return status == 0;
}

int tq_solve_triangular(const double *a, int rows, int n, double *b, int columns, int upper,
                        int transposed) {
    for (tq_int i = 0; i < n; i++)
        if (a[i + i * rows] == 0) return 0;
    F77_CALL(dtrsm)
    ("L", upper ? "U" : "L", blas_transposition(transposed), "N", &n, &columns, &blas_one, a, &rows,
     b, &n FCONE FCONE FCONE FCONE);
    return 1;
}
