/* Puts the oracle's guard around one of its calls into R. */
#include "run/r_try.h"

#include "support.h"

typedef struct Attempt {
    const char *code;
    SEXP held; /* the argument, then the value */
} Attempt;

static void attempt(void *data) {
    Attempt *call = data;
    SETCAR(call->held, r_call(call->code, 1, CAR(call->held)));
}

SEXP r_try(const char *code, SEXP argument) {
    SEXP held = PROTECT(Rf_list1(argument));
    bool finished = guarded(attempt, &(Attempt){code, held});
    UNPROTECT(1);
    return finished ? CAR(held) : NULL;
}
