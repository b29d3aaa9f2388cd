/* Probes: watching, while R runs a kernel, for what a finding of tccq_check() predicts. */
#ifndef ORACLE_PROBE_H
#define ORACLE_PROBE_H

#include "run.h"

typedef struct Probe {
    const struct Rule *rule;
    bool counts_down;  /* a range like n:1, which is backwards when it rises */
                       /* Of the current run: */
    int entered, left; /* times that the watched code began and ended */
    unsigned events;
} Probe;

typedef enum Sighting {
    UNREACHED,
    SHOWN,
    NOT_SHOWN,    /* the code ran, and did not do what was predicted */
    CONTRADICTED, /* it did what a claim about all inputs rules out */
} Sighting;

/* The kernel, read again from its source with a probe at that place; null if the rule says nothing
 * that R can show, or the place holds no such code. `probe` must outlive the result. */
SEXP probed_kernel(SEXP kernel, const OracleClaim *claim, Probe *probe);
/* What the run with this outcome saw. Resets the probe for the next. */
Sighting read_probe(Probe *probe, Outcome outcome);
/* Whether the rule claims something of all inputs, so that one input cannot settle it. */
bool is_universal(const Probe *probe);

#endif
