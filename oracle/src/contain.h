/* Containment: crashes and hangs become R errors, or end a forked child in place of the caller. */
#ifndef ORACLE_CONTAIN_H
#define ORACLE_CONTAIN_H

#include "support.h"

typedef struct Incident {
    double seconds; /* CPU time used, to the nearest tick */
    bool overran;   /* it was interrupted for taking too long */
    bool forced;    /* it did not answer the interrupt, and was jumped out of */
    int signal;     /* the fault that ended it, or 0 */
} Incident;

/* Installs the timer and the signal handlers; contain_close() puts the old ones back. */
void contain_open(bool catch_faults);
void contain_close(void);
/* Evaluates `call` in the global environment. An overrun shows as an interrupt, and a fault as an
 * error, so the caller needs handlers for both. */
SEXP contain_eval(SEXP call, double seconds);
Incident contain_incident(void); /* of the last contain_eval() */

/* Memory that a forked child's writes show in. */
void *shared_new(size_t size);
void shared_free(void *memory, size_t size);

/* Runs `body` in a forked child. Gives 0 if it finished, else the signal that killed the child, or
 * -1 if it exited or stood still. An R error in the child is raised again in the caller. */
int run_apart(void (*body)(void *), void *data);

#endif
