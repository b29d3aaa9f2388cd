/* R's scalar operations that neither C nor R's library offers, to the last bit. */
#include "call.h"

#define R_NO_REMAP_RMATH
#include <Rmath.h>
#include <complex.h>
#include <float.h>
#include <math.h>
#include <string.h>

/* Beyond it, a long double has no bits left for a remainder. */
#define TQ_HUGE_QUOTIENT ((double)(1 / LDBL_EPSILON))

tq_int tq_is_na_real(double x) {
    unsigned long long bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return x != x && (unsigned)bits == 1954;
}

static bool differ_in_sign(double x, double y) {
    return (x < 0 && y > 0) || (x > 0 && y < 0);
}

static bool divisor_dwarfs(double x, double y) {
    return fabs(y) > TQ_HUGE_QUOTIENT && isfinite(x) && fabs(x) <= fabs(y);
}

/* Then integer division gives the same result as the long double steps, and is much faster. */
static inline bool are_small_whole_numbers(double x, double y) {
    return fabs(x) < 0x1p52 && y >= 1 && y < 0x1p52 && x == (double)(tq_int)x &&
           y == (double)(tq_int)y;
}

double tq_modulo(double x, double y) {
    if (are_small_whole_numbers(x, y)) {
        tq_int rest = (tq_int)x % (tq_int)y;
        return (double)(rest < 0 ? rest + (tq_int)y : rest);
    }
    if (y == 0) return R_NaN;
    if (divisor_dwarfs(x, y)) {
        if (fabs(x) == fabs(y)) return 0;
        return differ_in_sign(x, y) ? x + y : x;
    }
    long double rest = x - floor(x / y) * (long double)y;
    return (double)(rest - floorl(rest / y) * y);
}

tq_int tq_modulo_warns(double x, double y) {
    double quotient = fabs(x / y);
    return quotient > TQ_HUGE_QUOTIENT && isfinite(quotient);
}

double tq_floor_divide(double x, double y) {
    double quotient = x / y;
    if (!(fabs(quotient) <= TQ_HUGE_QUOTIENT)) return quotient;
    if (fabs(quotient) < 1) return differ_in_sign(x, y) ? -1 : 0;
    double whole = floor(quotient);
    if (are_small_whole_numbers(x, y)) return whole;
    long double rest = x - whole * (long double)y;
    return (double)(whole + floorl(rest / y));
}

double tq_power(double x, double y) {
    if (y == 2) return x * x;
    if (x == -INFINITY && y >= 0x1p53 && y < INFINITY) return INFINITY; /* R_pow() would warn */
    return R_pow(x, y);
}

/* ---- Complex numbers */

typedef union tq_complex_views {
    tq_complex parts;
    double _Complex value;
} tq_complex_views;

static inline double _Complex as_c_complex(tq_complex z) {
    return (tq_complex_views){.parts = z}.value;
}

static inline tq_complex from_c_complex(double _Complex z) {
    return (tq_complex_views){.value = z}.parts;
}

/* The imaginary part of a coerced NA differs between versions of R. */
static struct {
    bool known;
    tq_complex of_integer, of_double;
} complex_missing;

static tq_complex coerced_by_r(SEXP scalar) {
    PROTECT(scalar);
    Rcomplex z = COMPLEX_ELT(Rf_coerceVector(scalar, CPLXSXP), 0);
    UNPROTECT(1);
    return (tq_complex){z.r, z.i};
}

void tq_learn_coercions(void) {
    if (complex_missing.known) return;
    complex_missing.of_integer = coerced_by_r(Rf_ScalarInteger(NA_INTEGER));
    complex_missing.of_double = coerced_by_r(Rf_ScalarReal(NA_REAL));
    complex_missing.known = true;
}

tq_complex tq_complex_of(double real, double imaginary) {
    return (tq_complex){real, imaginary};
}

tq_complex tq_complex_from_double(double x) {
    return tq_is_na_real(x) ? complex_missing.of_double : (tq_complex){x, 0};
}

tq_complex tq_complex_from_int(tq_int x) {
    return x == TQ_NA ? complex_missing.of_integer : (tq_complex){(double)x, 0};
}

tq_complex tq_complex_multiply(tq_complex x, tq_complex y) {
    return from_c_complex(as_c_complex(x) * as_c_complex(y));
}

tq_complex tq_complex_divide(tq_complex x, tq_complex y) {
    return from_c_complex(as_c_complex(x) / as_c_complex(y));
}

static tq_complex power_by_squaring(tq_complex base, int exponent) {
    if (exponent == 1) return base;
    tq_complex product = {1, 0};
    if (exponent < 0) return tq_complex_divide(product, power_by_squaring(base, -exponent));
    for (; exponent; exponent /= 2, base = tq_complex_multiply(base, base))
        if (exponent % 2) product = tq_complex_multiply(product, base);
    return product;
}

tq_complex tq_complex_power(tq_complex x, tq_complex y) {
    if (x.r == 0 && x.i == 0)
        return y.i == 0 ? (tq_complex){R_pow(0, y.r), 0} : (tq_complex){R_NaN, R_NaN};
    if (y.i == 0 && fabs(y.r) <= 65536 && y.r == (int)y.r) return power_by_squaring(x, (int)y.r);
    return from_c_complex(cpow(as_c_complex(x), as_c_complex(y)));
}

tq_complex tq_complex_maths(int which, tq_complex z) {
    static double _Complex (*const FUNCTIONS[])(double _Complex) = {cexp, clog, csqrt, csin, ccos};
    if (tq_is_na_real(z.r) || tq_is_na_real(z.i)) return (tq_complex){TQ_NA_REAL, TQ_NA_REAL};
    return from_c_complex(FUNCTIONS[which](as_c_complex(z)));
}

/* ---- Strings. R keeps one object per text and encoding, and marks no ASCII text. */

tq_string tq_na_string(void) {
    return NA_STRING;
}

bool tq_is_ascii(SEXP string) {
    for (const char *text = R_CHAR(string); *text; text++)
        if (*text & 0x80) return false;
    return true;
}

tq_int tq_string_equal(tq_string x, tq_string y) {
    if (x == y) return 1;
    cetype_t x_encoding = Rf_getCharCE(x), y_encoding = Rf_getCharCE(y);
    if (x_encoding == y_encoding || x_encoding == CE_BYTES || y_encoding == CE_BYTES) return 0;
    if (x == NA_STRING || y == NA_STRING) return 0;
    const void *watermark = vmaxget();
    bool equal = strcmp(Rf_translateCharUTF8(x), Rf_translateCharUTF8(y)) == 0;
    vmaxset(watermark);
    return equal;
}
