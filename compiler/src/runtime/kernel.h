/* All that generated code may use. libtcc reads it too, so it needs no system header.
 *
 * Every heap value is a counted tq_ref that belongs to the running call:
 *   a buffer       elements of one type; the kernel keeps its length and dims itself
 *   a boxed value  a whole R object; a null pointer is R's NULL
 *   attributes     all attributes but dim; a null pointer means none
 * Parameters are borrowed unless marked "consumes"; a returned tq_ref is the caller's to release.
 * Whatever is still held when the call ends, by return or by any jump, is freed.
 * Lengths never exceed TQ_INT_MAX. Positions count from 1 and offsets from 0. */
#ifndef TQ_KERNEL_H
#define TQ_KERNEL_H

#include "types.h"

typedef __SIZE_TYPE__ size_t;
typedef long long tq_int; /* sizes, and R's integers and logicals outside buffers */
typedef struct tq_complex {
    double r, i;
} tq_complex;
typedef struct SEXPREC *tq_string; /* a CHARSXP that stays alive until the call ends */

#define TQ_INT_MAX 2147483647LL
#define TQ_NA (-2147483647LL - 1)
#define TQ_NORETURN __attribute__((noreturn))
#define TQ_HELPER static inline __attribute__((unused)) /* pasted headers may warn otherwise */
#ifdef __TINYC__
#define TQ_RARELY(condition) (condition)
#define TQ_UNUSED_LABEL
#define TQ_CONST
#define TQ_COLD
#else
/* __builtin_expect() means one time in ten, so a loop with a few checks would seem to be short. */
#if __GNUC__ >= 9 || __clang_major__ >= 11
#define TQ_RARELY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.0001)
#else
#define TQ_RARELY(condition) __builtin_expect(!!(condition), 0)
#endif
#define TQ_UNUSED_LABEL __attribute__((unused))
#define TQ_COLD __attribute__((cold))
#define TQ_CONST __attribute__((const)) /* so that a loop can hoist the call */
#endif

/* The part of each that generated code reads; the runtime's own structs start with these. */
typedef struct tq_ref {
    void *data;
    tq_int count;
    tq_int writable; /* elements that may be written in place: 0 once R can see the data */
} tq_ref;

typedef struct tq_call {
    int drawing;   /* R's random state is loaded */
    int invisible; /* set by the kernel before it returns */
} tq_call;

typedef struct tq_kernel {
    tq_ref *(*entry)(tq_call *call, tq_ref *const *inputs); /* boxed in, boxed out */
    int input_count, flags, source_count;
    /* ASCII R expressions, parsed on first use and evaluated where base's names are not masked.
     * In a call, each symbol `.` stands for the next operand. */
    const char *const *sources;
} tq_kernel;

/* ---- Buffers. `escapes` says that the buffer may become an R vector, so should start as one. */

#define TQ_RETAIN(ref) ((ref) ? (void)(ref)->count++ : (void)0)
#define TQ_RELEASE(call, ref) ((ref) && --(ref)->count == 0 ? tq_free(call, ref) : (void)0)
void tq_free(tq_call *call, tq_ref *ref);
/* Uninitialised, but for TQ_OBJECT (NULL) and TQ_STRING (NA). Bails out above TQ_INT_MAX. */
tq_ref *tq_alloc(tq_call *call, tq_int type, tq_int length, tq_int escapes);
#define TQ_IS_OWNED(ref, length) ((ref)->count == 1 && (ref)->writable >= (length))
/* Consumes `buffer`; gives one with the same elements that nothing else can see. */
tq_ref *tq_own(tq_call *call, tq_ref *buffer, tq_int length, tq_int escapes);
/* Consumes an owned buffer; pads it with NA (00, NULL), in amortised constant time. */
tq_ref *tq_grow(tq_call *call, tq_ref *buffer, tq_int length, tq_int new_length);
void tq_store_object(tq_call *call, tq_ref *list, tq_int offset, tq_ref *boxed);

/* ---- Boxing. `type` may be narrower than the storage (an integer held as a double). */

/* `rank` extents follow, each a tq_int; rank 0 means no dim. */
tq_ref *tq_box(tq_call *call, tq_ref *buffer, tq_int length, tq_int type, tq_ref *attributes,
               tq_int rank, ...);
tq_ref *tq_box_int(tq_call *call, tq_int value, tq_int type); /* raw, logical or integer */
tq_ref *tq_box_double(tq_call *call, double value, tq_int type);
/* Make this number the call's value, in place of the null pointer that the kernel then returns. */
void tq_give_int(tq_call *call, tq_int value, tq_int type);
void tq_give_double(tq_call *call, double value, tq_int type);

/* The tq_type of an unclassed vector or list of at most TQ_INT_MAX elements, else -1. Also -1 if
 * its names or dim have attributes, or it has both. */
tq_int tq_type_of(tq_ref *boxed);
tq_int tq_rank_of(tq_ref *boxed); /* length(dim) */
tq_int tq_length_of(tq_ref *boxed);
tq_int tq_extent_of(tq_ref *boxed, tq_int axis); /* from 0; without a dim: length, then 1 */
/* The elements as a buffer of `type`, which may be wider; NULL gives an empty one. */
tq_ref *tq_elements_of(tq_call *call, tq_ref *boxed, tq_int type);
tq_int tq_first_int(tq_ref *boxed);    /* of a raw, logical or integer vector; NA if empty */
double tq_first_double(tq_ref *boxed); /* of a logical, integer or double vector; NA if empty */
tq_ref *tq_item_of(tq_call *call, tq_ref *boxed_list, tq_int offset); /* classed or not */
/* Whether it is a list whose only attribute is names, equal to the boxed `names`. */
tq_int tq_has_fields(tq_ref *boxed, tq_ref *names);

/* ---- Attributes: each follows R's rule for one kind of operation, and is pure. */

tq_ref *tq_attributes_of(tq_call *call, tq_ref *boxed);
tq_ref *tq_attributes_keep(tq_call *call, tq_ref *attributes, tq_int parts);
/* Of `left op right`. The result is an array if either operand is. */
tq_ref *tq_attributes_combine(tq_call *call, tq_ref *left, tq_int left_length, tq_ref *right,
                              tq_int right_length, tq_int is_array, tq_int is_arithmetic);
/* Of x[positions]; `positions` is an integer buffer that may hold NA or point past the end. */
tq_ref *tq_attributes_select(tq_call *call, tq_ref *attributes, tq_ref *positions, tq_int count);
/* Of x[i, j, ..., drop]. Per axis follow a positions buffer and its tq_int length. */
tq_ref *tq_attributes_select_axes(tq_call *call, tq_ref *attributes, tq_int drop, tq_int rank, ...);
/* After a store took a vector from `length` to `new_length`, which may be the same. */
tq_ref *tq_attributes_grow(tq_call *call, tq_ref *attributes, tq_int length, tq_int new_length);
/* Of c(...). Per part follow its tag (a const char * in UTF-8, or null), attributes and length.
 * The length of a NULL is given as -1. */
tq_ref *tq_attributes_concatenate(tq_call *call, tq_int parts, ...);
/* Boxed names or dimnames. Setting checks nothing: the value must be what R would store. */
tq_ref *tq_attributes_get(tq_call *call, tq_ref *attributes, tq_int part);
tq_ref *tq_attributes_set(tq_call *call, tq_ref *attributes, tq_int part, tq_ref *boxed);
/* After x[name] <- v took a vector from `length` to `new_length`; if longer, the end has `name`. */
tq_ref *tq_attributes_name_last(tq_call *call, tq_ref *attributes, tq_int length, tq_int new_length,
                                tq_string name);
/* The first exact match among the names (axis -1) or an axis's dimnames; 0 if there is none. */
tq_int tq_name_position(tq_call *call, tq_ref *attributes, tq_int axis, tq_string name);

/* Fills `positions`, which has room for `count` and for `length`, with those of x[sign * index],
 * and gives their number: -1 if negative ones are mixed with positive ones, -2 if with NA. */
int tq_signed_positions(int *positions, const double *index, int count, int sign, int length);

/* ---- Sorting and matching. Sorts are stable; `positions` select the keys and are reordered. */

void tq_sort_doubles(tq_call *call, double *values, tq_int count, tq_int decreasing); /* no NaN */
void tq_order_doubles(tq_call *call, int *positions, tq_int count, const double *keys,
                      tq_int decreasing, tq_int na_last);
void tq_order_strings(tq_call *call, int *positions, tq_ref *boxed); /* ASCII, by the locale */
void tq_order_integers(tq_call *call, int *positions, tq_int count, const int *keys,
                       tq_int decreasing, tq_int na_last);
/* For each of `x`, its first position in `table`, or 0. */
void tq_match_integers(tq_call *call, int *found, const int *x, tq_int count, const int *table,
                       tq_int size);
void tq_match_doubles(tq_call *call, int *found, const double *x, tq_int count, const double *table,
                      tq_int size);
/* Does nothing and gives 0 if a string has a declared encoding. */
int tq_match_strings(tq_call *call, int *found, const tq_string *x, int count,
                     const tq_string *table, int size);

/* ---- R. Each of these hands the random state back to R first, and may jump. */

tq_ref *tq_constant(tq_call *call, tq_int source); /* evaluated once */
tq_string tq_constant_string(tq_call *call, tq_int source);
/* Evaluates a source on `count` boxed operands; `effect` is TQ_PURE, TQ_PRINTS, ... */
tq_ref *tq_evaluate(tq_call *call, tq_int source, tq_int effect, tq_int count, ...);
/* Evaluates the boxed `code` in a child of the boxed `environment` that holds the list
 * `variables`, and gives list(value, that child, visible). */
tq_ref *tq_evaluate_in(tq_call *call, tq_ref *code, tq_ref *environment, tq_ref *variables,
                       tq_int effect);
tq_int tq_is_environment(tq_ref *boxed);
void tq_note_made(tq_call *call, tq_ref *environment);
void tq_note_change(tq_call *call, tq_ref *boxed); /* before an element of it is assigned */
tq_int tq_warnings_stop(tq_call *call); /* whether options(warn) turns them into errors */
/* The source is a small operation that warns or fails as the user's would, in R's own words.
 * A source warns once per call; if it does not fail after all, tq_fail() bails out. */
TQ_COLD void tq_warn(tq_call *call, tq_int source);
TQ_NORETURN void tq_fail(tq_call *call, tq_int source);
/* The error for an argument that breaks its declaration. `expected` is the value that a
 * tied or computed size should have had, or -1. */
TQ_NORETURN void tq_reject(tq_call *call, const char *name, const char *declared, tq_ref *given,
                           tq_int expected);
/* Gives up, so that the interpreter replays the call. `site` is -1 unless a wider guess helps. */
TQ_NORETURN void tq_bail(tq_call *call, const char *reason, tq_int site);
/* Notes the type of a result of R. May bail out, so that the call starts over on better code. */
void tq_observe(tq_call *call, tq_int place, tq_ref *boxed);
TQ_NORETURN void tq_false_fact(tq_call *call, const char *fact); /* aborts */
#define TQ_FUEL 4000000                                          /* loop trips between polls */
TQ_COLD void tq_poll(tq_call *call);                             /* interrupts and time limits */
void tq_check_stack(tq_call *call); /* R's error for too deep a recursion */
#define TQ_BEFORE_DRAW(call) ((call)->drawing ? (void)0 : tq_start_drawing(call))
void tq_start_drawing(tq_call *call);
void tq_stop_drawing(tq_call *call); /* before a C function that may call R's warning() */

/* ---- Scalars. Pure and total; safe on any thread unless they take a tq_string. */

#define TQ_NA_REAL tq_from_bits(0x7ff00000000007a2ULL)
TQ_HELPER double tq_from_bits(unsigned long long bits) {
    union {
        unsigned long long bits;
        double value;
    } both = {bits};
    return both.value;
}
#define TQ_MIN(x, y) ((y) < (x) ? (y) : (x))
#define TQ_MAX(x, y) ((x) < (y) ? (y) : (x))
#ifdef __TINYC__
#define TQ_ABS(x) ((x) <= 0 ? 0.0 - (x) : (x))
#define TQ_EITHER_NAN(x, y) ((x) != (x) || (y) != (y))
#else
#define TQ_ABS(x) __builtin_fabs(x)
#define TQ_EITHER_NAN(x, y) __builtin_isunordered(x, y)
#endif
/* Saturates, so that what is too large for a position stays too large. NaN goes low. */
TQ_HELPER tq_int tq_truncate(double x) {
    if (TQ_RARELY(!(TQ_ABS(x) < 0x1p52))) return x > 0 ? 1LL << 52 : -(1LL << 52);
    return (tq_int)x;
}
/* Anything of 2^52 or more in size, or NaN, gives some number of at least that size. */
TQ_HELPER tq_int tq_truncate_roughly(double x) {
#if defined(__x86_64__) && !defined(__TINYC__)
    typedef double tq_pair __attribute__((vector_size(16)));
    return __builtin_ia32_cvttsd2si64((tq_pair){x, x});
#else
    return tq_truncate(x);
#endif
}
/* These round down, and give 0 for a zero divisor. A 32-bit division is the quicker one. */
TQ_HELPER tq_int tq_int_modulo(tq_int x, tq_int y) {
    if (TQ_RARELY((unsigned long long)(x | y) >> 32 || !y)) {
        tq_int rest = y && y != -1 ? x % y : 0;
        return rest && (rest < 0) != (y < 0) ? rest + y : rest;
    }
    return (unsigned)x % (unsigned)y;
}
TQ_HELPER tq_int tq_int_divide(tq_int x, tq_int y) {
    if (TQ_RARELY((unsigned long long)(x | y) >> 32 || !y))
        return y ? (x - tq_int_modulo(x, y)) / y : 0;
    return (unsigned)x / (unsigned)y;
}
TQ_CONST tq_int tq_is_na_real(double x);       /* NA, not NaN */
TQ_CONST double tq_modulo(double x, double y); /* %% without its warning */
TQ_CONST tq_int tq_modulo_warns(double x, double y);
TQ_CONST double tq_floor_divide(double x, double y);
TQ_CONST double tq_power(double x, double y);
TQ_CONST tq_complex tq_complex_of(double real, double imaginary);
TQ_CONST tq_complex tq_complex_from_double(double x); /* as this R coerces, NA included */
TQ_CONST tq_complex tq_complex_from_int(tq_int x);
TQ_CONST tq_complex tq_complex_multiply(tq_complex x, tq_complex y);
TQ_CONST tq_complex tq_complex_divide(tq_complex x, tq_complex y);
TQ_CONST tq_complex tq_complex_power(tq_complex x, tq_complex y);
TQ_CONST tq_complex tq_complex_maths(int which, tq_complex z); /* 0: exp, log, sqrt, sin, cos */
TQ_CONST tq_string tq_na_string(void);
tq_int tq_string_equal(tq_string x, tq_string y); /* across encodings; NA equals only NA */

/* ---- Sampling. The weighted ones draw nothing and give 0 for weights that R should judge. */

int tq_sample_one(int n);
int tq_sample(tq_call *call, int *positions, int size, int n, int replace);
int tq_sample_weighted(tq_call *call, int *positions, int size, const double *weights, int n,
                       int replace);
int tq_multinomial(int *counts, int times, int size, double *weights, int n);

/* ---- Statistics. */

enum { TQ_CORRELATION = 1, TQ_ONE_MATRIX = 2 };
double tq_variance(const double *x, tq_int n);
/* Of columns of `n` rows. Gives whether a constant column made a correlation NA. */
int tq_covariance(tq_call *call, double *result, const double *x, int x_columns, const double *y,
                  int y_columns, int n, int flags);
/* Brings the value of that rank to `position`, with none less after it. There is no NaN. */
double tq_select(double *x, tq_int n, tq_int position);
double tq_least_after(const double *x, tq_int n, tq_int position);
int tq_has_negative_zero(const double *x, tq_int n);
double tq_bessel(int kind, double x, double order, double scaling); /* 1 to 4: I, K, J, Y */

/* ---- Linear algebra. The solvers give 0 where R should take over. */

enum { TQ_TRANSPOSE_LEFT = 1, TQ_TRANSPOSE_RIGHT = 2, TQ_SYMMETRIC = 4 };
int tq_multiply(double *z, const double *left, const double *right, int rows, int inner,
                int columns, int flags);
/* Dimnames from one axis, counted from 0, of each of two sets of attributes. */
tq_ref *tq_attributes_of_axes(tq_call *call, tq_ref *left, tq_int left_axis, tq_ref *right,
                              tq_int right_axis, tq_int keeps_titles);
int tq_solve(tq_call *call, const double *a, int n, double *b, int columns, double tolerance);
int tq_solve_triangular(const double *a, int rows, int n, double *b, int columns, int upper,
                        int transposed);
double tq_determinant(tq_call *call, const double *a, int n);
double tq_norm(tq_call *call, const double *a, int rows, int columns, tq_string type); /* or NaN */
int tq_cholesky(double *a, int n);
int tq_cholesky_inverse(double *a, int n);

/* ---- Strings, by bytes. NA reads as "NA". */

int tq_known_ascii(tq_string string);
int tq_byte_count(tq_string string);
int tq_byte(tq_string string, int position); /* 0 outside the string */
int tq_is_literal(tq_string pattern);
int tq_find(tq_string string, tq_string part, int start); /* 0 if it is not there */
int tq_digits_value(tq_string string, int base); /* NA unless it is just digits, and fits */
int tq_has_english_case(void);                   /* not so in a Turkish locale */
tq_string tq_substring(tq_call *call, tq_string string, int first, int last);
tq_string tq_translate(tq_call *call, tq_string string, tq_string old, tq_string new);
tq_string tq_percent(tq_call *call, double probability); /* quantile()'s name; NA if unusual */
int tq_text_start(void);
int tq_text_add(tq_string string);
int tq_text_add_bytes(tq_string string, int first, int last);
int tq_text_add_byte(int code);
int tq_text_add_integer(int value);
int tq_text_add_double(double value);
/* sprintf(), a field at a time. `done` is how much of the format is written, or -1 once a field
 * is met that is left to R. The last gives whether all went well. */
int tq_text_format_string(tq_string format, int done, tq_string value);
int tq_text_format_number(tq_string format, int done, double value, int is_double);
int tq_text_format_rest(tq_string format, int done);
tq_string tq_text_finish(tq_call *call);

/* ---- Threads. A task runs iterations from `first` up to `end` and returns the first that it
 * left undone, because that one needs R. Tasks touch neither R nor the call. */

typedef tq_int (*tq_task)(void *shared, tq_int first, tq_int end);
/* Runs [0, count) in chunks that are multiples of `grain`, on several threads if `work` (about
 * the number of scalar operations in all) pays for it. Polls between chunks. Gives null when all
 * is done, else an integer buffer of increasing `first, end` pairs still to run, ending in -1. */
tq_ref *tq_spread(tq_call *call, tq_task task, void *shared, tq_int count, tq_int grain,
                  double work);

#endif
