/* The test, made at every call, of whether R values have the shapes a variant was compiled for.
 * Stand-alone output carries a copy of it. */
#ifndef TCCQ_FIT_H
#define TCCQ_FIT_H

#include "host/r_api.h"
#include "runtime/run.h"
#include "tccq.h"

enum { MOST_FIELDS = 64 };

/* A value's shape without its fields, items or function. */
Shape outline_of(SEXP value);

/* Whether code compiled for `shape` is right for `value`. A `tight` fit also turns down a shape
 * that is looser than the value needs, since other code would be faster. */
bool shape_fits(const Shape *shape, SEXP value, bool tight);

/* All that tells variants apart for a declared argument; the kernel checks the rest itself. */
typedef enum Dress { DRESS_PLAIN, DRESS_ATTRIBUTED, DRESS_OTHER, DRESS_MISSING } Dress;
Dress dress_of_value(SEXP value);
Dress dress_of_shape(const Shape *shape);

/* Where an input that follows the formals comes from. */
typedef struct Source {
    InputKind kind;
    const Shape *shape;
    SEXP environment, symbol;
    SEXP object; /* null for a constant that was unbound */
} Source;

/* All that must hold for a kernel to be right for a call. */
typedef struct Guard {
    bool tight;
    int formal_count, source_count;
    const bool *declared;
    const Shape *const *signature; /* as requested, so NULL for a plain, declared argument */
    Source *sources;
} Guard;

bool arguments_fit(const Guard *guard, const SEXP *arguments);

/* Reads the sources into a list, which may run R code; null if one of them no longer fits. */
SEXP gather_sources(const Guard *guard);

/* tq_run() on the arguments and that list, which it empties. */
SEXP run_guarded(const Guard *guard, tq_loaded *loaded, const SEXP *arguments, SEXP sources,
                 tq_outcome *outcome);

#endif
