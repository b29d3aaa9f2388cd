/* Drawing inputs for a kernel. */
#ifndef ORACLE_DRAW_H
#define ORACLE_DRAW_H

#include "declaration.h"

typedef struct Supply {
    Signature signature;
    SEXP fixed; /* the given inputs with their arguments named; they also serve as examples */
    SEXP words;
    int seed, longest;
    bool break_some, name_some;
} Supply;

Supply supply_for(const OracleCase *subject, const OracleOptions *options, SEXP holder);
/* The fixed inputs come first. An input depends on nothing but the supply and its index. */
SEXP supply_input(const Supply *supply, int index);
/* What set.seed() gets before that input runs. */
int supply_seed(const Supply *supply, int index);

#endif
