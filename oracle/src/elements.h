/* The elements of drawn vectors. */
#ifndef ORACLE_ELEMENTS_H
#define ORACLE_ELEMENTS_H

#include "support.h"

/* What the arguments of one input have in common. */
typedef struct Mood {
    Random random;
    int hostility;   /* percentage of special values: NA, Inf, limits, bad subscripts */
    int index_limit; /* subscripts up to this are valid for the input's arrays */
    SEXP words;      /* the strings that the kernel mentions */
} Mood;

/* `example` is a vector of the same type to borrow elements from, or null. */
SEXP draw_elements(Mood *mood, SEXPTYPE type, int length, SEXP example);
void copy_element(SEXP vector, int i, SEXP example, int from);
SEXP draw_names(Mood *mood, int length);

#endif
