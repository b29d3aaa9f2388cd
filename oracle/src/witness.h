/* Witnesses: other runs of the kernel in R that show which outcomes the promise also allows. */
#ifndef ORACLE_WITNESS_H
#define ORACLE_WITNESS_H

#include "run.h"

typedef enum Leaning { TO_NA, TO_NAN, TO_EITHER } Leaning;

typedef struct Testimony {
    Leaning leaning; /* what comes out where NA meets NaN in one operation */
    bool disturb;    /* move each rounded result by as much as math = "fast" may */
    Random random;
    bool met; /* set if NA did meet NaN */
} Testimony;

/* The kernel without its byte code, and with declare() in reach. */
SEXP interpreted_kernel(SEXP kernel);
/* The kernel and its helpers as byte code. */
SEXP bytecode_kernel(const Bench *bench, SEXP interpreted);
/* The kernel and its helpers with arithmetic that follows `testimony`, which must outlive it. */
SEXP witness_kernel(const Bench *bench, SEXP interpreted, Testimony *testimony);

#endif
