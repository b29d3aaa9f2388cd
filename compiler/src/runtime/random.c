/* R's random state: loaded for a run of draws, handed back before R runs, restored for a replay. */
#include "call.h"

#include <R_ext/Random.h>

SEXP tq_current_seed(void) {
    bool exists = R_existsVarInFrame(R_GlobalEnv, R_SeedsSymbol);
    return exists ? Rf_eval(R_SeedsSymbol, R_GlobalEnv) : R_NilValue;
}

void tq_remember_seed(tq_call *call) {
    tq_frame *frame = tq_frame_of(call);
    if (frame->knows_seed) return;
    frame->kept[TQ_KEPT_SEED] = tq_hold(call, tq_current_seed());
    frame->knows_seed = true;
}

void tq_start_drawing(tq_call *call) {
    tq_remember_seed(call);
    GetRNGstate();
    tq_ref **seed = &tq_frame_of(call)->kept[TQ_KEPT_SEED];
    if (!*seed && tq_current_seed() == R_NilValue) {
        /* R has just made a seed up. A replay must see the same numbers. */
        PutRNGstate();
        *seed = tq_hold(call, tq_current_seed());
    }
    call->drawing = 1;
}

void tq_stop_drawing(tq_call *call) {
    if (!call->drawing) return;
    call->drawing = 0;
    PutRNGstate();
}

/* The first element of a seed gives the kinds of generator in its decimal digits. */
static bool has_hidden_state(SEXP seed) {
    if (TYPEOF(seed) != INTSXP || XLENGTH(seed) == 0) return false;
    int uniform = INTEGER_ELT(seed, 0) % 100, normal = INTEGER_ELT(seed, 0) % 10000 / 100;
    return uniform == USER_UNIF || normal == BOX_MULLER || normal == USER_NORM;
}

bool tq_can_repeat(tq_call *call) {
    tq_frame *frame = tq_frame_of(call);
    tq_stop_drawing(call);
    SEXP now = frame->knows_seed ? tq_current_seed() : R_NilValue;
    if (now != tq_object_of(frame->kept[TQ_KEPT_SEED]) && has_hidden_state(now))
        frame->unrepeatable = "it drew from a generator whose state cannot be restored";
    return !frame->unrepeatable;
}

void tq_restore_seed(tq_call *call) {
    const tq_frame *frame = tq_frame_of(call);
    if (!frame->knows_seed) return;
    if (frame->kept[TQ_KEPT_SEED])
        Rf_defineVar(R_SeedsSymbol, tq_object_of(frame->kept[TQ_KEPT_SEED]), R_GlobalEnv);
    else
        R_removeVarFromFrame(R_SeedsSymbol, R_GlobalEnv);
}
