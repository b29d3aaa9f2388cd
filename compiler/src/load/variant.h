/* A variant is a function compiled for one signature by one backend. It belongs to an R handle:
 * protect that while the variant is in use, and the collector frees it afterwards. */
#ifndef TCCQ_VARIANT_H
#define TCCQ_VARIANT_H

#include "host/fit.h"
#include "host/host.h"
#include "load/tinycc.h"
#include "runtime/run.h"

typedef struct Variant {
    SEXP handle, keeper;
    Arena arena;
    bool tuned, general;
    Guard guard;
    SEXP *sites, *observed;
    int width;         /* see Function */
    int widened_count; /* the same, or 0 if the wider code was refused */

    SEXP build; /* the shlib backend's job, until it has been loaded */
    TCCState *tinycc;
    tq_loaded *loaded; /* null until it can run */

    /* Under the auto backend, on the way from libtcc to optimised code: */
    bool may_promote;
    SEXP fingerprint; /* of its code: what the cache knows it by */
    double seconds_run, running_since, next_check;
    int calls_to_skip; /* before the clock is read again */
    struct Function *owner;
    struct Variant *successor;
} Variant;

/* Copies what it needs of the module, and builds it or starts to. Gives the handle. */
SEXP new_variant(Compilation *compilation, const Module *module, const Shape *const *signature,
                 bool tuned);

/* Loads a tuned variant if its build has ended; raises an R error if that failed. */
bool finish_variant(Variant *variant, bool wait);

#endif
