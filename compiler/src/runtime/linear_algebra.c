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

typedef double Pair __attribute__((vector_size(2 * sizeof(double))));

/* R's test adds neighbours, so two huge values count as well. */
static int looks_finite(Factor factor) {
    const double *x = factor.values;
    tq_int n = (tq_int)factor.stored_rows * factor.stored_columns, i = n % 2;
    Pair zero = {i ? x[0] : 0, 0};
    zero *= 0;
    for (; i + 8 <= n; i += 8) {
        Pair first = (Pair){x[i], x[i + 2]} + (Pair){x[i + 1], x[i + 3]};
        Pair second = (Pair){x[i + 4], x[i + 6]} + (Pair){x[i + 5], x[i + 7]};
        zero += first * 0 + second * 0;
    }
    for (; i < n; i += 2) zero[0] += (x[i] + x[i + 1]) * 0;
    return zero[0] + zero[1] == 0;
}

static void multiply_in_long_double(double *z, Factor x, Factor y, int rows, int inner,
                                    int columns) {
    for (tq_int j = 0; j < columns; j++)
        for (tq_int i = 0; i < rows; i++) {
            const double *a = x.values + i * x.row_step, *b = y.values + j * y.column_step;
            long double total = 0;
            for (tq_int k = 0; k < inner; k++) total += a[k * x.column_step] * b[k * y.row_step];
            *z++ = (double)total;
        }
}

enum { TILE = 4, PANEL_DEPTH = 256 };

static inline tq_int at_most(tq_int a, tq_int b) {
    return a < b ? a : b;
}

/* Adds the terms of a packed panel of rows to one tile of the result. Past the result's edge, the
 * last row or column is computed again, and stored again. */
static inline void add_to_tile(double *z, tq_int rows, const tq_int *row, const tq_int *column,
                               Pair (*panel)[2], int depth, Factor y) {
    Pair top[TILE], bottom[TILE];
    const double *b[TILE];
#pragma GCC unroll 4
    for (int j = 0; j < TILE; j++) {
        const double *from = z + column[j] * rows;
        top[j] = (Pair){from[row[0]], from[row[1]]};
        bottom[j] = (Pair){from[row[2]], from[row[3]]};
        b[j] = y.values + column[j] * y.column_step;
    }
    for (tq_int k = 0; k < depth; k++) {
#pragma GCC unroll 4
        for (int j = 0; j < TILE; j++) {
            top[j] += panel[k][0] * b[j][k * y.row_step];
            bottom[j] += panel[k][1] * b[j][k * y.row_step];
        }
    }
#pragma GCC unroll 4
    for (int j = 0; j < TILE; j++) {
        double *to = z + column[j] * rows;
        to[row[0]] = top[j][0], to[row[1]] = top[j][1];
        to[row[2]] = bottom[j][0], to[row[3]] = bottom[j][1];
    }
}

/* Each element is the plain sum of its terms, first to last; many such sums run side by side. */
static void multiply_in_order(double *z, Factor x, Factor y, int rows, int inner, int columns,
                              int upper_only) {
    memset(z, 0, (size_t)rows * columns * sizeof *z);
    for (tq_int done = 0; done < inner; done += PANEL_DEPTH) {
        int depth = (int)at_most(PANEL_DEPTH, inner - done);
        Factor rest = y;
        rest.values += done * y.row_step;
        for (tq_int i = 0; i < rows; i += TILE) {
            Pair panel[PANEL_DEPTH][2];
            tq_int row[TILE], column[TILE];
            for (int t = 0; t < TILE; t++) row[t] = at_most(i + t, rows - 1);
            for (tq_int k = 0; k < depth; k++) {
                const double *a = x.values + (done + k) * x.column_step;
                panel[k][0] = (Pair){a[row[0] * x.row_step], a[row[1] * x.row_step]};
                panel[k][1] = (Pair){a[row[2] * x.row_step], a[row[3] * x.row_step]};
            }
            for (tq_int j = upper_only ? i : 0; j < columns; j += TILE) {
                for (int t = 0; t < TILE; t++) column[t] = at_most(j + t, columns - 1);
                add_to_tile(z, rows, row, column, panel, depth, rest);
            }
        }
    }
}

/* The same for a stored matrix and one column. */
static void multiply_column_in_order(double *z, const double *x, const double *y, tq_int rows,
                                     tq_int inner) {
    typedef Pair Loose __attribute__((aligned(sizeof(double)), may_alias));
    memset(z, 0, (size_t)rows * sizeof *z);
    tq_int k = 0;
    for (; k + TILE <= inner; k += TILE) {
        const double *a = x + k * rows, *b = a + rows, *c = b + rows, *d = c + rows;
        double p = y[k], q = y[k + 1], r = y[k + 2], s = y[k + 3];
        tq_int i = rows % 2;
        if (i) z[0] = z[0] + a[0] * p + b[0] * q + c[0] * r + d[0] * s;
        for (; i < rows; i += 2)
            *(Loose *)(z + i) = *(Loose *)(z + i) + *(const Loose *)(a + i) * p +
                                *(const Loose *)(b + i) * q + *(const Loose *)(c + i) * r +
                                *(const Loose *)(d + i) * s;
    }
    for (; k < inner; k++)
        for (tq_int i = 0; i < rows; i++) z[i] += x[i + k * rows] * y[k];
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

static void multiply_matrices(double *z, Factor x, Factor y, int rows, int inner, int columns) {
    F77_CALL(dgemm)
    (blas_transposition(x.transposed), blas_transposition(y.transposed), &rows, &columns, &inner,
     &blas_one, x.values, &x.stored_rows, y.values, &y.stored_rows, &blas_zero, z,
     &rows FCONE FCONE);
}

/* The reference BLAS also adds terms first to last, only slowly. It is known by its file's name,
 * and must pass a trial, which it fails if it was built with fused multiply-adds. */
static int blas_adds_in_order(void) {
    static tq_helper is_reference = {
        .code = "function() grepl('(/libRblas|/blas/libblas)[.]so', extSoftVersion()[['BLAS']])"};
    static int verdict = -1;
    if (verdict >= 0) return verdict;
    enum { SIDE = 5, INNER = 300 };
    double values[SIDE * INNER], ours[SIDE * SIDE], theirs[SIDE * SIDE];
    for (int i = 0; i < SIDE * INNER; i++) values[i] = sin(i);
    int same = Rf_asLogical(tq_call_helper(&is_reference, 0, NULL)) == TRUE;
    for (int transposed = 0; same && transposed < 2; transposed++) {
        Factor x = make_factor(values, SIDE, INNER, transposed);
        Factor y = make_factor(values, INNER, SIDE, 0);
        multiply_in_order(ours, x, y, SIDE, INNER, SIDE, 0);
        multiply_matrices(theirs, x, y, SIDE, INNER, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) same &= ours[i] == theirs[i];
    }
    return verdict = same;
}

/* The first letter of the matprod option. R never removes this option, and sets it in place, so
 * its cell in the long list of options is looked for only once. */
static char product_method(void) {
    static SEXP cell;
    if (!cell) {
        SEXP name = Rf_install("matprod");
        cell = Rf_eval(Rf_install(".Options"), R_BaseEnv);
        while (cell != R_NilValue && TAG(cell) != name) cell = CDR(cell);
        R_PreserveObject(cell);
    }
    return CHAR(Rf_asChar(CAR(cell)))[0];
}

int tq_multiply(double *z, const double *left, const double *right, int rows, int inner,
                int columns, int flags) {
    Factor x = make_factor(left, rows, inner, (flags & TQ_TRANSPOSE_LEFT) != 0);
    Factor y = make_factor(right, inner, columns, (flags & TQ_TRANSPOSE_RIGHT) != 0);
    char method = product_method();
    int symmetric = flags & TQ_SYMMETRIC;
    if (rows == 0 || inner == 0 || columns == 0 || method == 'i') {
        multiply_in_long_double(z, x, y, rows, inner, columns);
    } else if (method != 'b' && columns == 1 && (!x.transposed || rows == 1) &&
               blas_adds_in_order()) {
        multiply_column_in_order(z, left, right, rows, inner);
    } else if (method != 'b' && rows > 1 && blas_adds_in_order()) {
        multiply_in_order(z, x, y, rows, inner, columns, symmetric);
        if (symmetric) mirror_upper_triangle(z, rows);
    } else if (method != 'b' && !(looks_finite(x) && (symmetric || looks_finite(y)))) {
        multiply_in_order(z, x, y, rows, inner, columns, 0);
    } else if (symmetric) {
        F77_CALL(dsyrk)
        ("U", blas_transposition(x.transposed), &rows, &inner, &blas_one, left, &x.stored_rows,
         &blas_zero, z, &rows FCONE FCONE);
        mirror_upper_triangle(z, rows);
    } else if (columns == 1) {
        multiply_vector(z, x, x.transposed, right);
    } else if (rows == 1) {
        multiply_vector(z, y, !y.transposed, left);
    } else {
        multiply_matrices(z, x, y, rows, inner, columns);
    }
    return 1;
}

tq_ref *tq_attributes_of_axes(tq_call *call, tq_ref *left, tq_int left_axis, tq_ref *right,
                              tq_int right_axis, tq_int keeps_titles) {
    tq_ref *sides[] = {tq_part_of(left, TQ_PART_DIMNAMES), tq_part_of(right, TQ_PART_DIMNAMES)};
    if (!sides[0] && !sides[1]) return NULL;
    const tq_int axes[] = {left_axis, right_axis};
    tq_ref *dimnames = tq_new_vector(call, TQ_OBJECT, 2);
    SEXP list = tq_object_of(dimnames);
    for (int i = 0; i < 2; i++) {
        if (!sides[i]) continue;
        SET_VECTOR_ELT(list, i, VECTOR_ELT(tq_object_of(sides[i]), axes[i]));
        if (!keeps_titles || !tq_has_attributes(tq_object_of(sides[i]))) continue;
        SEXP titles = PROTECT(Rf_getAttrib(tq_object_of(sides[i]), R_NamesSymbol));
        if (titles != R_NilValue) {
            if (!tq_has_attributes(list))
                Rf_setAttrib(list, R_NamesSymbol, Rf_allocVector(STRSXP, 2));
            SET_STRING_ELT(Rf_getAttrib(list, R_NamesSymbol), i, STRING_ELT(titles, axes[i]));
        }
        UNPROTECT(1);
    }
    bool is_named = VECTOR_ELT(list, 0) != R_NilValue || VECTOR_ELT(list, 1) != R_NilValue;
    tq_ref *attributes = is_named ? tq_new_attributes(call, NULL, tq_hold(call, list), NULL) : NULL;
    tq_release(call, dimnames);
    return attributes;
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

static double largest_singular_value(tq_call *call, const double *a, int rows, int columns) {
    tq_int count = (tq_int)rows * columns, least = at_most(rows, columns);
    tq_ref *buffer = tq_alloc(call, TQ_DOUBLE, count + 5 * least, 0);
    double *copy = memcpy(buffer->data, a, count * sizeof *a), *values = copy + count;
    double unused = 0, wanted = 0;
    int *integers = (int *)(values + least), size = -1, status = 0;
    F77_CALL(dgesdd)
    ("N", &rows, &columns, copy, &rows, values, &unused, &blas_step, &unused, &blas_step, &wanted,
     &size, integers, &status FCONE);
    size = (int)wanted;
    tq_ref *work = tq_alloc(call, TQ_DOUBLE, size, 0);
    F77_CALL(dgesdd)
    ("N", &rows, &columns, copy, &rows, values, &unused, &blas_step, &unused, &blas_step,
     work->data, &size, integers, &status FCONE);
    double largest = status == 0 ? values[0] : NAN;
    TQ_RELEASE(call, work);
    TQ_RELEASE(call, buffer);
    return largest;
}

double tq_norm(tq_call *call, const double *a, int rows, int columns, tq_string type) {
    const char *letter = CHAR(type);
    Factor matrix = make_factor(a, rows, columns, 0);
    if (rows == 0 || columns == 0 || LENGTH(type) != 1 || !looks_finite(matrix)) return NAN;
    if (*letter == '2') return largest_singular_value(call, a, rows, columns);
    if (!strchr("Oo1FfMm", *letter)) return NAN;
    return F77_CALL(dlange)(letter, &rows, &columns, a, &rows, NULL FCONE);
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
