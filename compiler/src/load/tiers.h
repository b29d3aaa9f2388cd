/* The auto backend: a variant starts as libtcc code, and once it has run for long enough its
 * optimised successor is built in the background and takes over. */
#ifndef TCCQ_TIERS_H
#define TCCQ_TIERS_H

#include "load/function.h"

/* Bracket each run of a variant that may be promoted. */
void start_timing(Variant *variant);
void stop_timing(Variant *variant);

/* Marks a new libtcc variant for promotion, at once if it was hot in an earlier session. */
void watch_variant(Compilation *compilation, Function *function, Variant *variant,
                   const Module *module);

/* Starts the build if that pays. True once the successor has taken the variant's place.
 * A failure leaves the variant as it is, for good. */
bool advance_tier(Variant *variant);

/* One step of that, which may fail; R calls it under a handler. */
SEXP promote_variant(SEXP variant_handle);

#endif
