/* The state behind a compiled closure: its variants and its counters.
 *
 * The closure holds a handle whose protected value is the spec. Serialising keeps only the spec,
 * and the state is made again from it on first use. */
#ifndef TCCQ_FUNCTION_H
#define TCCQ_FUNCTION_H

#include "load/variant.h"

enum { MOST_VARIANTS = 32 };

typedef struct Function {
    SEXP spec, keeper;
    Arena arena;
    bool starts_tuned, promotes;
    SEXP handles; /* a list that protects the variants */
    int variant_count;
    SEXP variants[MOST_VARIANTS]; /* their handles, the most recently used first */
    int compilations;
    /* Per formal, the declared shape or null; itself null until the function has been lowered. */
    const Shape *const *declared;
    /* The sites where a guessed type has been wrong, and how often. A variant of width n makes no
     * guess at the first n of them. */
    LIST_OF(HostObject) widened;
    LIST_OF(double) misses;
    int usual_width, next_width;
    LIST_OF(Lesson) lessons;
    int learning_rounds;
    double calls, retries, replays;
    char reason[256];
} Function;

Function *revive_function(SEXP handle);

static inline Function *function_of(SEXP handle) {
    Function *function = R_ExternalPtrAddr(handle);
    return function ? function : revive_function(handle);
}

/* Raises early refusals, compiles what can be compiled without a call, and gives
 * a pairlist of the handle and of what describe_formals() says. */
SEXP new_function(SEXP spec);

Options options_for(const Function *function, bool tuned, int widened_count);

/* Gives a variant that is ready for these arguments, compiling one if need be, and its sources. */
Variant *choose_variant(Function *function, const SEXP *arguments, SEXP *sources);

/* Compiles the tuned counterpart of a variant and starts its build; gives its handle. */
SEXP compile_successor(Function *function, const Variant *variant);
void replace_variant(Function *function, const Variant *old, const Variant *successor);

void note_replay(Function *function, const char *reason);
/* Notes that the guess at `site` failed. If true, the next choice is a variant without it. */
bool give_up_guess(Function *function, const Variant *variant, SEXP site);

/* Takes over what the variant has observed, and drops the code that was compiled without it. */
void learn_types(Function *function, const Variant *variant, bool can_retry);

SEXP function_stats(SEXP handle);
SEXP function_spec(SEXP handle);

#endif
