/* The persistent-mode loop of both AFL++ harnesses; FRONT_END picks one. A finding aborts.
 * Built without AFL++, a harness runs its standard input once: for a debugger or a sanitizer. */
#include "afl/targets.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool passes(Trial *trial, const char *text) {
    if (FRONT_END) return front_end_copes(text);
    /* The checker takes longer than all the rest, so it sees one text in four. */
    trial->options.check_errors = strlen(text) % 4 == 0;
    return !is_fit_to_run(text) || trial_run(trial, text, NULL) != TRIAL_FOUND;
}

#ifdef __AFL_COMPILER
enum { RUNS_PER_PROCESS = 2000 };

__AFL_FUZZ_INIT();

static void run_inputs(Trial *trial) {
    __AFL_INIT();
    const char *bytes = (const char *)__AFL_FUZZ_TESTCASE_BUF;
    while (__AFL_LOOP(RUNS_PER_PROCESS)) {
        char *text = strndup(bytes, __AFL_FUZZ_TESTCASE_LEN);
        if (!passes(trial, text)) abort();
        free(text);
    }
}
#else
static void run_inputs(Trial *trial) {
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, 0, stdin) > 0 && !passes(trial, text)) abort();
    free(text);
}
#endif

int main(void) {
    if (!oracle_start()) {
        fprintf(stderr, "%s\n", oracle_problem());
        return 2;
    }
    warm_up();
    Trial trial = differential_trial(tally_open(getenv("TCCQ_FUZZ_TALLY")));
    trial.options.catch_faults = false;
    run_inputs(&trial);
    oracle_stop();
    return 0;
}
