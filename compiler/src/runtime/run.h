/* What a host needs to run a compiled kernel. Call all of it on R's main thread.
 *
 * As one translation unit, with the lines that include a quoted file removed, the order is:
 * types.h, kernel.h, (lanes*.h), the kernels, run.h, call.h, then every .c file here, in any order.
 * Define _GNU_SOURCE before the first system header, and link with -lm -pthread. */
#ifndef TQ_RUN_H
#define TQ_RUN_H

#include "kernel.h"

#ifndef R_NO_REMAP
#define R_NO_REMAP
#endif
#include <Rinternals.h>

/* A kernel with its parsed sources and constants. The kernel's code must outlive it, and it must
 * outlive its calls. tq_load() may raise an R error; tq_unload() is safe in a finalizer. */
typedef struct tq_loaded tq_loaded;
tq_loaded *tq_load(const tq_kernel *kernel);
void tq_unload(tq_loaded *loaded);

typedef struct tq_outcome {
    int invisible;
    const char *bail_reason; /* NULL unless the kernel bailed out; may live in the kernel's code */
    int bail_site;
    int had_effects; /* it bailed out after something that running a kernel again would repeat */
} tq_outcome;

/* Runs the kernel on input_count objects, which the caller protects, and gives its value. May
 * jump. After a bail-out, the random state is as it was before the call, and the result is the
 * record that tq_replay() needs. Conditions show the call of the innermost R function. */
SEXP tq_run(tq_loaded *loaded, const SEXP *inputs, tq_outcome *outcome);

/* Has R call `closure` on one argument per formal (R_MissingArg if it was not supplied), without
 * the output and warnings that the kernel delivered, and sets outcome->invisible. If the call
 * cannot be repeated, raises a tccq_replay_error. Protects `record` itself. */
SEXP tq_replay(SEXP record, SEXP closure, const SEXP *arguments, int count, tq_outcome *outcome);

/* The same for any code, such as a call of a better kernel for the same function. */
SEXP tq_replay_code(SEXP record, SEXP code, SEXP environment, tq_outcome *outcome);

/* Whenever a call of the kernel polls and could be repeated, asks `wants_restart`, which may
 * evaluate R code but not draw or print. If so, the call bails out at the site TQ_RESTART_SITE. */
enum { TQ_RESTART_SITE = -2 };
void tq_watch(tq_loaded *loaded, int (*wants_restart)(void *data), void *data);

/* What tq_observe() saw, per place. After a bail-out at TQ_LEARNING_SITE, some are steady. */
enum { TQ_LEARNING_SITE = -3 };
enum { TQ_UNSEEN, TQ_STEADY, TQ_VARIES };
typedef struct tq_observation {
    unsigned char state, type, rank; /* the last two as in a Shape */
} tq_observation;
int tq_has_lessons(const tq_loaded *loaded); /* which a call that could not restart has left */
const tq_observation *tq_observations(const tq_loaded *loaded);

/* Whether its names or dim have attributes of their own, or it has both. Kernels model neither. */
int tq_has_odd_layout(SEXP vector);

int tq_thread_count(void);
void tq_set_thread_count(int count); /* 0 restores the default */

/* Ends the threads and frees cached memory, before the library is unloaded. */
void tq_shut_down(void);

#endif
