/* One call of a kernel, from its inputs to its value, a bail-out or a jump. */
#include "call.h"

#include <R_ext/Utils.h>

enum { TQ_CALLS_PER_POLL = 1 << 17 };

tq_loaded *tq_load(const tq_kernel *kernel) {
    tq_learn_coercions();
    size_t sources = (size_t)kernel->source_count;
    SEXP cache = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)(2 * sources + 2)));
    SEXP storage = Rf_allocVector(
        RAWSXP, (R_xlen_t)(sizeof(tq_loaded) + sources * sizeof(unsigned long long)));
    SET_VECTOR_ELT(cache, (R_xlen_t)(2 * sources), storage);
    tq_loaded *loaded = (tq_loaded *)RAW(storage);
    *loaded = (tq_loaded){.kernel = kernel, .cache = cache};
    tq_watch(loaded, NULL, NULL);
    for (size_t i = 0; i < sources; i++) loaded->warned_in[i] = 0;
    R_PreserveObject(cache);
    UNPROTECT(1);
    return loaded;
}

void tq_unload(tq_loaded *loaded) {
    if (loaded) R_ReleaseObject(loaded->cache);
}

void tq_watch(tq_loaded *loaded, int (*wants_restart)(void *data), void *data) {
    loaded->wants_restart = wants_restart;
    loaded->watcher = data;
}

void tq_poll(tq_call *call) {
    const tq_loaded *loaded = tq_frame_of(call)->loaded;
    tq_stop_drawing(call);
    R_CheckUserInterrupt();
    if (loaded->wants_restart && tq_can_repeat(call) && loaded->wants_restart(loaded->watcher))
        tq_bail(call, "a restart", TQ_RESTART_SITE);
}

void tq_check_stack(tq_call *call) {
    tq_frame *frame = tq_frame_of(call);
    size_t here = (size_t)__builtin_frame_address(0); /* the stack grows downwards */
    if (TQ_RARELY(here < frame->deepest_checked)) {
        R_CheckStack();
        frame->deepest_checked = here;
    }
    if (TQ_RARELY(++frame->stack_checks % TQ_CALLS_PER_POLL == 0)) tq_poll(call);
}

void tq_bail(tq_call *call, const char *reason, tq_int site) {
    tq_frame *frame = tq_frame_of(call);
    frame->outcome->bail_reason = reason;
    frame->outcome->bail_site = (int)site;
    _longjmp(frame->bail_out, 1);
}

static SEXP enter_kernel(tq_frame *frame) {
    tq_call *call = &frame->call;
    const tq_kernel *kernel = frame->loaded->kernel;
    /* The frame's count keeps an input from ever being freed, so it can live on the stack. */
    tq_held held[kernel->input_count + 1];
    tq_ref *inputs[kernel->input_count + 1];
    for (int i = 0; i < kernel->input_count; i++) {
        SEXP input = frame->inputs[i];
        held[i] = (tq_held){.ref.count = 1, .slot = TQ_NO_SLOT};
        tq_describe(&held[i], input);
        inputs[i] = input == R_NilValue ? NULL : &held[i].ref;
        if (TQ_IS_CHECKED && inputs[i]) inputs[i] = tq_hold_lasting(call, input);
    }
    tq_ref *result = kernel->entry(call, inputs);
    if (call->drawing) tq_stop_drawing(call);
    frame->outcome->invisible = call->invisible;
    SEXP value = tq_object_of(result);
    if (TQ_IS_CHECKED) tq_checked_balance(call, inputs, result);
    return value;
}

static SEXP run_or_bail_out(void *data) {
    tq_frame *frame = data;
    if (_setjmp(frame->bail_out)) return tq_replay_record(&frame->call);
    return enter_kernel(frame);
}

/* Allocates only after a jump, so the value is safe once its root has gone. */
static void end_call(void *data) {
    tq_call *call = data;
    tq_dispose_all(call);
    if (call->drawing) tq_stop_drawing(call);
}

SEXP tq_run(tq_loaded *loaded, const SEXP *inputs, tq_outcome *outcome) {
    static unsigned long long calls_so_far;
    tq_frame frame; /* an initialiser would also clear the large jump buffer */
    frame.call = (tq_call){0};
    frame.loaded = loaded;
    frame.newest = NULL;
    for (int i = 0; i < TQ_KEPT_COUNT; i++) frame.kept[i] = NULL;
    frame.has_idle = false;
    frame.unrepeatable = NULL;
    frame.string_count = frame.stack_checks = 0;
    frame.deepest_checked = (size_t)-1;
    frame.delivered_count = frame.wasted_vectors = 0;
    frame.given_type = TQ_NO_TYPE;
    frame.knows_seed = false;
    frame.serial = ++calls_so_far;
    frame.inputs = inputs;
    frame.outcome = outcome;
    *outcome = (tq_outcome){.bail_site = -1};

    int depth = TQ_IS_CHECKED ? tq_checked_depth() : 0;
    SEXP value = R_ExecWithCleanup(run_or_bail_out, &frame, end_call, &frame.call);
    if (TQ_IS_CHECKED && tq_checked_depth() != depth) tq_abort("PROTECT imbalance", "in a call");
    return frame.given_type == TQ_NO_TYPE ? value : tq_given_object(&frame);
}

void tq_shut_down(void) {
    tq_pool_stop();
    tq_free_cached_memory();
}
