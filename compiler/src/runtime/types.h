/* Element types, shared by the compiler, the runtime and generated code. */
#ifndef TQ_TYPES_H
#define TQ_TYPES_H

/* From TQ_RAW to TQ_OBJECT in the order in which c() promotes. */
typedef enum tq_type {
    TQ_RAW,      /* unsigned char */
    TQ_LOGICAL,  /* int */
    TQ_INTEGER,  /* int */
    TQ_DOUBLE,   /* double */
    TQ_COMPLEX,  /* tq_complex */
    TQ_STRING,   /* tq_string */
    TQ_OBJECT,   /* a counted tq_ref * to a boxed value; a null pointer is R's NULL */
    TQ_EXTENDED, /* long double; never leaves the kernel */
} tq_type;

/* Parts of an attribute set. */
enum { TQ_NAMES = 1, TQ_DIMNAMES = 2, TQ_OTHER_ATTRIBUTES = 4 };

/* What evaluating R code may do, besides warn and fail. */
enum { TQ_PURE, TQ_PRINTS, TQ_UNREPEATABLE };

enum { TQ_MOST_OBSERVED = 64 }; /* places per kernel: see tq_observe() */

/* tq_kernel.flags */
enum { TQ_DRAWS = 1, TQ_MAY_BAIL = 2 };

#endif
