/* Calling R from C, and the boundary that turns R's jumps into a returned `false`. */
#ifndef ORACLE_SUPPORT_H
#define ORACLE_SUPPORT_H

#include "oracle.h"

#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define SET_TEXT(array, ...) ((void)snprintf(array, sizeof(array), __VA_ARGS__))

/* Runs `body` where no outer handler sees it. On an R error, sets oracle_problem(). */
bool guarded(void (*body)(void *), void *data);

/* Calls the R function whose source is `code`, a string literal, with `count` SEXPs. The source
 * is evaluated once, in base. The caller protects all arguments but at most one. */
SEXP r_call(const char *code, int count, ...);
/* `value` as an argument in a call. */
SEXP quoted(SEXP value);
/* Something for .Call(), to let such R code call back. */
SEXP r_callback(void (*function)(void));

/* A preserved list that keeps whatever hold() is given alive until holder_release(). */
SEXP holder_new(void);
SEXP hold(SEXP holder, SEXP value);
void holder_release(SEXP *holder);

bool same_value(SEXP left, SEXP right); /* identical(num.eq = FALSE) */
bool same_double(double left, double right);
/* Of a vector that is not character. `side` 1 picks the imaginary part. */
double number_at(SEXP vector, R_xlen_t i, int side);
SEXP list_item(SEXP list, const char *name); /* null if there is none */
const char *first_string(SEXP strings);      /* in UTF-8; "" if there is none */
/* An atomic vector or array with no class. */
bool is_plain_vector(SEXP value);
/* An integer sequence that R stores by its end points. */
bool is_compact(SEXP value);
SEXP compact_sequence(int from, int to);

/* SplitMix64: the oracle's own choices leave R's generator alone. */
typedef struct Random {
    uint64_t state;
} Random;

Random random_for(int seed, int stream);
int random_below(Random *random, int bound); /* 0 if the bound is 0 */
double random_unit(Random *random);
bool random_percent(Random *random, int percent);

#endif
