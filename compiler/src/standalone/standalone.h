/* Runs kernels where tccq is not installed: in the output of mode = "code", and in packages that
 * were compiled ahead of time. A call that no kernel fits goes to the interpreter. */
#ifndef TCCQ_STANDALONE_H
#define TCCQ_STANDALONE_H

#include "host/fit.h"

typedef struct StandaloneVariant {
    const tq_kernel *kernel;
    bool is_for_this_r;
    Guard guard;
    tq_loaded *loaded;
} StandaloneVariant;

typedef struct Standalone {
    /* R code that gives list(the original function, then one element per source of each variant).
     * Each is list(environment, symbol), followed by the object if there is one. */
    const char *context_code;
    StandaloneVariant *variants;
    int variant_count;
    SEXP context;
} Standalone;

SEXP standalone_call(Standalone *function, const SEXP *arguments);
/* For .External(): `call` is its pairlist. */
SEXP standalone_external(Standalone *function, SEXP call);
/* Whether the result of the call that ended last is visible. */
SEXP standalone_visible(void);

#endif
