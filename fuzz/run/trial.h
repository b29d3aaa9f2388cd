/* One case put before the oracle, with the result counted and any finding saved. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "run/tally.h"

typedef struct Trial {
    OracleOptions options;
    Tally *tally;
    const char *raw_folder; /* where a finding goes before it is reduced; may be NULL */
    bool explain;           /* count the optimisations that fire, for a second compilation */
    bool tainted;           /* a fault was caught, so this process should end */
} Trial;

typedef enum TrialResult { TRIAL_AGREED, TRIAL_INVALID, TRIAL_FOUND } TrialResult;

/* Whether one of these engines runs the C compiler. */
bool is_tuned(const char *engines);
/* `engines` is a comma-separated list of the oracle's names for them. `compiler`, if not NULL, is
 * R code for a function to judge instead. */
Trial trial_start(const char *engines, const char *compiler, Tally *tally);
/* `inputs` may be NULL. */
TrialResult trial_run(Trial *trial, const char *definitions, const char *inputs);

#endif
