/* The elements of drawn vectors. Each vector has one style, so that it can pass for subscripts,
 * counts or probabilities and lead deep into a kernel; the mood then sprinkles special values. */
#include "elements.h"

#include <float.h>
#include <limits.h>
#include <math.h>

#define PICK(random, array) ((array)[random_below(random, COUNT_OF(array))])

typedef enum Style {
    SUBSCRIPTS,
    COUNTS,
    FLAGS,
    SMALL_SIGNED,
    RISING,
    LARGE,
    UNIT,
    SIGNED,
    POSITIVE,
    HALVES,
    WIDE,
} Style;

static double draw_number(Mood *mood, Style style, double previous, bool whole) {
    Random *random = &mood->random;
    double unit = random_unit(random), sign = random_percent(random, 50) ? 1 : -1;
    switch (style) {
    case SUBSCRIPTS: return 1 + random_below(random, mood->index_limit);
    case COUNTS: return random_below(random, 9);
    case FLAGS: return random_below(random, 2);
    case SMALL_SIGNED: return random_below(random, 25) - 12;
    case RISING: return previous + (whole ? random_below(random, 3) : unit);
    case LARGE: return sign * floor(ldexp(unit, 15 + random_below(random, 17)));
    case UNIT: return unit;
    case SIGNED: return sign * 4 * unit * unit;
    case POSITIVE: return 0.1 + 20 * unit;
    case HALVES: return (random_below(random, 33) - 16) / 4.0;
    case WIDE: return sign * ldexp(1 + unit, random_below(random, 120) - 60);
    }
    return 0;
}

static Style draw_style(Mood *mood, SEXPTYPE type, int length) {
    static const Style integers[] = {SUBSCRIPTS, SUBSCRIPTS, SUBSCRIPTS,   SUBSCRIPTS, COUNTS,
                                     COUNTS,     FLAGS,      SMALL_SIGNED, RISING};
    static const Style doubles[] = {UNIT,     UNIT,   UNIT,       SIGNED, SIGNED,       SIGNED,
                                    POSITIVE, HALVES, SUBSCRIPTS, RISING, SMALL_SIGNED, FLAGS};
    Random *random = &mood->random;
    /* A large scalar is mostly a trip count or a size, on which R only runs out of time. */
    if (random_percent(random, length == 1 ? mood->hostility / 8 : 6 + mood->hostility / 3))
        return type == INTSXP ? LARGE : WIDE;
    return type == INTSXP ? PICK(random, integers) : PICK(random, doubles);
}

static int special_integer(Mood *mood) {
    int past_end = mood->index_limit + 1;
    const int near[] = {NA_INTEGER, NA_INTEGER, NA_INTEGER, 0,        0,
                        1,          -1,         -2,         past_end, past_end + 7};
    static const int far[] = {INT_MAX, -INT_MAX, INT_MAX - 1, 46341, -46341, 1 << 30};
    Random *random = &mood->random;
    return random_percent(random, 75) ? PICK(random, near) : PICK(random, far);
}

static double special_double(Mood *mood) {
    const double common[] = {NA_REAL, NA_REAL, R_NaN, R_PosInf, R_NegInf, 0, -0.0, 1, -1};
    static const double rare[] = {
        DBL_MAX,    -DBL_MAX, DBL_MIN, 0x1p-1074, -0x1p-1074, 1e-310, DBL_EPSILON, 0x1p53,
        0x1p53 + 2, -0x1p63,  1e19,    1e155,     INT_MAX,    0x1p31, -0x1p31,     0.5,
        -0.5,       2.5,      0.1,     710,       -746,       M_PI,   1 - 0x1p-53, 1 + 0x1p-52};
    Random *random = &mood->random;
    if (random_percent(random, 5)) return mood->index_limit + 1;
    return random_percent(random, 65) ? PICK(random, common) : PICK(random, rare);
}

static SEXP draw_string(Mood *mood, Style style, bool special) {
    static const char *const ordinary[] = {"a", "b", "c", "ab", "B", "ACGT", "GATTACA", "x y"};
    static const char *const odd[] = {"",     "NA",   " 12",  "1.5",          "TRUE",
                                      "%s%n", "\"\\", "a\nb", "na\xc3\xafve", "\xe2\x82\xac"};
    Random *random = &mood->random;
    if (special) {
        if (random_percent(random, 35)) return NA_STRING;
        if (random_percent(random, 10)) return Rf_mkCharCE("na\xefve", CE_LATIN1);
        return Rf_mkCharCE(PICK(random, odd), CE_UTF8);
    }
    if (Rf_length(mood->words) && random_percent(random, 60))
        return STRING_ELT(mood->words, random_below(random, Rf_length(mood->words)));
    return Rf_mkChar(style == UNIT ? ordinary[random_below(random, 3)] : PICK(random, ordinary));
}

void copy_element(SEXP vector, int i, SEXP example, int from) {
    switch (TYPEOF(vector)) {
    case LGLSXP: LOGICAL(vector)[i] = LOGICAL_ELT(example, from); break;
    case INTSXP: INTEGER(vector)[i] = INTEGER_ELT(example, from); break;
    case REALSXP: REAL(vector)[i] = REAL_ELT(example, from); break;
    case CPLXSXP: COMPLEX(vector)[i] = COMPLEX_ELT(example, from); break;
    case RAWSXP: RAW(vector)[i] = RAW_ELT(example, from); break;
    default: SET_STRING_ELT(vector, i, STRING_ELT(example, from));
    }
}

static void draw_element(Mood *mood, SEXP vector, int i, Style style, double number, bool special) {
    Random *random = &mood->random;
    switch (TYPEOF(vector)) {
    case LGLSXP:
        LOGICAL(vector)[i] = special ? NA_LOGICAL : random_percent(random, style == UNIT ? 90 : 50);
        break;
    case INTSXP: INTEGER(vector)[i] = special ? special_integer(mood) : (int)number; break;
    case REALSXP: REAL(vector)[i] = special ? special_double(mood) : number; break;
    case CPLXSXP: {
        int special_parts = special ? 1 + random_below(random, 3) : 0;
        COMPLEX(vector)[i].r = special_parts & 1 ? special_double(mood) : number;
        COMPLEX(vector)
        [i].i = special_parts & 2 ? special_double(mood) : draw_number(mood, style, 0, false);
        break;
    }
    case RAWSXP:
        RAW(vector)
        [i] = (Rbyte)(special ? 255 * random_below(random, 2) : random_below(random, 256));
        break;
    default: SET_STRING_ELT(vector, i, draw_string(mood, style, special));
    }
}

SEXP draw_elements(Mood *mood, SEXPTYPE type, int length, SEXP example) {
    Random *random = &mood->random;
    if (type == INTSXP && length > 1 && random_percent(random, 12)) {
        int from = random_percent(random, 60) ? 1 : random_below(random, 9) - 4;
        return random_percent(random, 75) ? compact_sequence(from, from + length - 1)
                                          : compact_sequence(from + length - 1, from);
    }
    Style style = draw_style(mood, type, length);
    int borrowing_percent = type == STRSXP ? 70 : length == 1 && type == INTSXP ? 10 : 30;
    int lent = example && random_percent(random, borrowing_percent) ? Rf_length(example) : 0;
    int hostility = random_percent(random, 70) ? mood->hostility : 0;
    SEXP vector = PROTECT(Rf_allocVector(type, length));
    double number = 1;
    for (int i = 0; i < length; i++) {
        number = draw_number(mood, style, number, type == INTSXP);
        bool special = random_percent(random, hostility);
        if (lent && !special)
            copy_element(vector, i, example, i % lent);
        else
            draw_element(mood, vector, i, style, number, special);
    }
    UNPROTECT(1);
    return vector;
}

SEXP draw_names(Mood *mood, int length) {
    SEXP names = PROTECT(Rf_allocVector(STRSXP, length));
    int first = random_below(&mood->random, 26);
    for (int i = 0; i < length; i++) {
        char name[16];
        SET_TEXT(name, "%c%.0d", 'a' + (first + i) % 26, i / 26);
        bool odd = random_percent(&mood->random, mood->hostility / 2);
        SET_STRING_ELT(names, i, odd ? draw_string(mood, SIGNED, i % 2) : Rf_mkChar(name));
    }
    UNPROTECT(1);
    return names;
}
