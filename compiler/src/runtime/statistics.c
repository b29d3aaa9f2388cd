/* Covariances, order statistics and Bessel functions, rounded as R rounds. */
#include "call.h"

#include <math.h>

/* From Rmath.h, whose macros would rename much else in a shared translation unit. */
double Rf_bessel_i(double x, double order, double scaling);
double Rf_bessel_k(double x, double order, double scaling);
double Rf_bessel_j(double x, double order);
double Rf_bessel_y(double x, double order);

double tq_bessel(int kind, double x, double order, double scaling) {
    switch (kind) {
    case 1: return Rf_bessel_i(x, order, scaling);
    case 2: return Rf_bessel_k(x, order, scaling);
    case 3: return Rf_bessel_j(x, order);
    default: return Rf_bessel_y(x, order);
    }
}

/* ---- Covariances. */

/* NA if the column has a missing value; NaN only comes from infinities. */
static double column_centre(const double *x, tq_int n) {
    long double total = 0, residual = 0;
    for (tq_int i = 0; i < n; i++) total += x[i];
    long double mean = total / n;
    if (!isfinite((double)mean)) {
        for (tq_int i = 0; i < n; i++)
            if (isnan(x[i])) return TQ_NA_REAL;
        return (double)mean;
    }
    for (tq_int i = 0; i < n; i++) residual += x[i] - mean;
    return (double)(mean + residual / n);
}

static inline int centre_is_missing(double centre) {
    return isnan(centre) && tq_is_na_real(centre);
}

static inline long double comoment(const double *x, long double x_centre, const double *y,
                                   long double y_centre, tq_int n) {
    long double total = 0;
    for (tq_int i = 0; i < n; i++) total += (x[i] - x_centre) * (y[i] - y_centre);
    return total / (n - 1);
}

double tq_variance(const double *x, tq_int n) {
    if (n < 2) return TQ_NA_REAL;
    double centre = column_centre(x, n);
    return centre_is_missing(centre) ? TQ_NA_REAL : (double)comoment(x, centre, x, centre, n);
}

typedef struct Column {
    const double *values;
    double centre, spread;
} Column;

/* R takes the square root in double for one matrix, and in long double for two. */
static Column describe_column(const double *values, tq_int n, int flags) {
    Column column = {values, column_centre(values, n), 1};
    if (flags & TQ_CORRELATION && !centre_is_missing(column.centre)) {
        long double variance = comoment(values, column.centre, values, column.centre, n);
        column.spread = flags & TQ_ONE_MATRIX ? sqrt((double)variance) : (double)sqrtl(variance);
    }
    return column;
}

static double relate_columns(Column x, Column y, tq_int n, int flags, int *saw_constant) {
    if (centre_is_missing(x.centre) || centre_is_missing(y.centre)) return TQ_NA_REAL;
    double value = (double)comoment(x.values, x.centre, y.values, y.centre, n);
    if (!(flags & TQ_CORRELATION)) return value;
    if (x.spread == 0 || y.spread == 0) {
        *saw_constant = 1;
        return TQ_NA_REAL;
    }
    value /= x.spread * y.spread;
    return value > 1 ? 1 : value < -1 ? -1 : value;
}

int tq_covariance(tq_call *call, double *result, const double *x, int x_columns, const double *y,
                  int y_columns, int n, int flags) {
    if (n < 2) {
        for (tq_int i = 0; i < (tq_int)x_columns * y_columns; i++) result[i] = TQ_NA_REAL;
        return 0;
    }
    tq_ref *scratch =
        tq_alloc(call, TQ_DOUBLE, x_columns * (tq_int)(sizeof(Column) / sizeof(double)), 0);
    Column *columns = scratch->data;
    for (tq_int i = 0; i < x_columns; i++) columns[i] = describe_column(x + i * n, n, flags);
    int saw_constant = 0;
    for (tq_int j = 0; j < y_columns; j++) {
        double *out = result + j * x_columns;
        if (flags & TQ_ONE_MATRIX) {
            saw_constant |= j > 0 && columns[j].spread == 0; /* even if all before it have NA */
            for (tq_int i = 0; i < j; i++)
                out[i] = result[j + i * x_columns] =
                    relate_columns(columns[j], columns[i], n, flags, &saw_constant);
            out[j] = flags & TQ_CORRELATION
                         ? 1
                         : relate_columns(columns[j], columns[j], n, flags, &saw_constant);
        } else {
            Column other = describe_column(y + j * n, n, flags);
            for (tq_int i = 0; i < x_columns; i++)
                out[i] = relate_columns(columns[i], other, n, flags, &saw_constant);
        }
    }
    TQ_RELEASE(call, scratch);
    return saw_constant;
}

/* ---- Order statistics. */

static inline double lesser(double a, double b) {
    return b < a ? b : a;
}
static inline double greater(double a, double b) {
    return b > a ? b : a;
}

/* Moves the values below the pivot (or not above it) to the front, without a branch. */
static inline tq_int move_to_front(double *x, tq_int n, double pivot, int or_equal) {
    tq_int front = 0;
    for (tq_int i = 0; i < n; i++) {
        double value = x[i];
        x[i] = x[front];
        x[front] = value;
        front += or_equal ? value <= pivot : value < pivot;
    }
    return front;
}

double tq_select(double *x, tq_int n, tq_int position) {
    tq_int wanted = position - 1;
    /* Pivots come from scattered places, so that no ordinary pattern makes this quadratic. */
    for (unsigned long long scatter = 1; n > 1;) {
        scatter = scatter * 6364136223846793005ULL + 1442695040888963407ULL;
        double a = x[(scatter >> 32) * n >> 32], b = x[(scatter & 0xffffffff) * n >> 32];
        double pivot = greater(lesser(a, b), lesser(greater(a, b), x[wanted]));
        tq_int front = move_to_front(x, n, pivot, 0);
        if (wanted < front) {
            n = front;
            continue;
        }
        if (front == 0) {
            front = move_to_front(x, n, pivot, 1);
            if (wanted < front) break;
        }
        x += front, n -= front, wanted -= front;
    }
    return x[wanted];
}

double tq_least_after(const double *x, tq_int n, tq_int position) {
    double least = x[position];
    for (tq_int i = position + 1; i < n; i++) least = lesser(least, x[i]);
    return least;
}

int tq_has_negative_zero(const double *x, tq_int n) {
    int found = 0;
    for (tq_int i = 0; i < n; i++) found |= x[i] == 0 && signbit(x[i]);
    return found;
}
