/* Shrinks a failing kernel and its input together, for as long as the same failure persists. */
#ifndef FUZZ_REDUCE_H
#define FUZZ_REDUCE_H

#include "oracle.h"
#include "support/arena.h"

typedef struct Reduced {
    const char *definitions;
    OracleFinding finding; /* its input is preserved: release it with R_ReleaseObject() */
    int attempts;
} Reduced;

/* `options` holds the finding's engine. Gives the best so far when `seconds` have passed. */
Reduced reduce_case(Arena *arena, const char *definitions, const OracleFinding *finding,
                    const OracleOptions *options, double seconds);

#endif
