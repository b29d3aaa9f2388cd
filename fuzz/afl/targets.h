/* What the AFL++ harnesses do with one input. Campaigns call the same code to confirm a crash. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "run/trial.h"

/* Whether the text gives code or a clean refusal. Nothing in it is run. */
bool front_end_copes(const char *text);

/* Whether mutated text may be evaluated: of R's functions it calls only those in the table of
 * builtins, it names no file, and it has no loop outside a function. */
bool is_fit_to_run(const char *text);
/* Its seed is the same for every input, so that a crash can be found again. */
Trial differential_trial(Tally *tally);
/* R loads code on first use: this does that once, before the process is cloned. */
void warm_up(void);

#endif
