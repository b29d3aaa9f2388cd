/* A restart makes the kernel's own environments afresh, but cannot undo a change to any other. */
#include "call.h"

enum { MOST_OWN_ENVIRONMENTS = 256 };

tq_int tq_is_environment(tq_ref *boxed) {
    return TYPEOF(tq_object_of(boxed)) == ENVSXP;
}

void tq_note_made(tq_call *call, tq_ref *environment) {
    tq_ref **own = &tq_frame_of(call)->kept[TQ_KEPT_ENVIRONMENTS];
    if (Rf_length(tq_object_of(*own)) < MOST_OWN_ENVIRONMENTS)
        tq_replace(call, own,
                   tq_hold(call, Rf_cons(tq_object_of(environment), tq_object_of(*own))));
}

void tq_note_change(tq_call *call, tq_ref *boxed) {
    tq_frame *frame = tq_frame_of(call);
    if (frame->unrepeatable || !Rf_isEnvironment(tq_object_of(boxed))) return;
    for (SEXP cell = tq_object_of(frame->kept[TQ_KEPT_ENVIRONMENTS]); cell != R_NilValue;
         cell = CDR(cell))
        if (CAR(cell) == tq_object_of(boxed)) return;
    frame->unrepeatable = "it changed an environment";
}
