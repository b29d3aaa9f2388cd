/* Replay: after a bail-out, the interpreter makes the whole call again.
 *
 * A running kernel only notes the calls that printed or warned. A replay first makes those again
 * in silence, to learn how many bytes and which conditions it must hold back. */
#include "call.h"

enum { TQ_MOST_DELIVERED = 100000 };

/* While a replay diverts the output, `catch_up` here is a function that ends that if it can. */
static SEXP replay_state;

/* So that a kernel which is run as a replay prints as it goes. */
static void let_replay_catch_up(void) {
    static tq_helper nudge = {.code =
                                  "function(state) if (!is.null(state$catch_up)) state$catch_up()"};
    if (replay_state) tq_call_helper(&nudge, 1, &replay_state);
}

void tq_note_delivered(tq_call *call, SEXP code) {
    tq_frame *frame = tq_frame_of(call);
    tq_ref **delivered = &frame->kept[TQ_KEPT_DELIVERED];
    if (!frame->unrepeatable && ++frame->delivered_count > TQ_MOST_DELIVERED)
        frame->unrepeatable = "it printed or warned more than 100000 times";
    tq_replace(call, delivered,
               frame->unrepeatable ? NULL : tq_hold(call, Rf_cons(code, tq_object_of(*delivered))));
    let_replay_catch_up();
}

/* The calls that delivered something, or a string that says why there can be no replay. */
SEXP tq_replay_record(tq_call *call) {
    tq_frame *frame = tq_frame_of(call);
    if (tq_can_repeat(call)) tq_restore_seed(call);
    SEXP record = frame->unrepeatable ? Rf_mkString(frame->unrepeatable)
                                      : tq_object_of(frame->kept[TQ_KEPT_DELIVERED]);
    frame->outcome->had_effects = record != R_NilValue;
    return record;
}

static tq_helper replay_refuser = {
    .code = "function(obstacle, reason, call) {\n"
            "    text <- paste0('compiled code met a case that it leaves to R (', reason,\n"
            "        '), but the call cannot be repeated: ', obstacle,\n"
            "        '. Call the original function instead')\n"
            "    stop(errorCondition(text, reason = reason, call = call,\n"
            "                        class = c('tccq_replay_error', 'tccq_error')))\n"
            "}"};

/* Gives a call that reads like the user's, and the environment to evaluate it in. */
static tq_helper replay_preparer = {
    .code = "function(closure, arguments, call) {\n"
            "    formal <- as.character(names(formals(closure)))[seq_along(arguments)]\n"
            "    given <- !vapply(arguments, identical, NA, quote(expr = ))\n"
            "    name <- if (is.symbol(call[[1L]])) as.character(call[[1L]]) else 'kernel'\n"
            "    name <- make.unique(c(formal, name))[length(formal) + 1L]\n"
            "    scope <- list2env(`names<-`(arguments, formal)[given], parent = globalenv())\n"
            "    scope[[name]] <- closure\n"
            "    symbols <- lapply(formal[given], as.name)\n"
            "    if (!all(given)) names(symbols) <- formal[given]\n"
            "    list(as.call(c(as.name(name), symbols)), scope)\n"
            "}"};

static tq_helper replay_runner = {
    .code =
        "function(code, scope, delivered, state) {\n"
        "    replay <- function() withVisible(eval(code, scope))\n"
        "    if (is.null(delivered)) return(replay())\n"
        "    owed <- new.env()\n"
        "    key <- function(x) strtrim(paste(class(x)[1L], encodeString(x$message)), 2000L)\n"
        "    count <- function(x, by) owed[[key(x)]] <- max(owed[[key(x)]], 0L) + by\n"
        "    muffle <- function(x) tryInvokeRestart(\n"
        "        if (inherits(x, 'warning')) 'muffleWarning' else 'muffleMessage')\n"
        "    capture <- rawConnection(raw(), 'w')\n"
        "    sink(capture)\n"
        "    depth <- sink.number()\n"
        "    skipped <- Inf\n"
        "    release <- function() if (sink.number() == depth) {\n"
        "        depth <<- -1L\n"
        "        sink()\n"
        "        bytes <- rawConnectionValue(capture)\n"
        "        cat(rawToChar(bytes[seq_along(bytes) > skipped]))\n"
        "    }\n"
        "    outer <- state$catch_up\n"
        "    on.exit({state$catch_up <- outer; release(); close(capture)})\n"
        "    hear <- function(x) {count(x, 1L); muffle(x)}\n"
        "    withCallingHandlers(warning = hear, message = hear,\n"
        "        lapply(rev(as.list(delivered)), eval, new.env(parent = .BaseNamespaceEnv)))\n"
        "    skipped <- 2 * seek(capture)\n"
        "    state$catch_up <- function() if (depth > 0L && seek(capture) >= skipped) release()\n"
        "    state$catch_up()\n"
        "    withCallingHandlers(replay(), error = function(x) release(),\n"
        "        condition = function(x) if (inherits(x, c('warning', 'message'))) {\n"
        "            if (count(x, -1L) >= 0L || seek(capture) < skipped) muffle(x)\n"
        "            release()\n"
        "        })\n"
        "}"};

SEXP tq_replay_code(SEXP record, SEXP code, SEXP environment, tq_outcome *outcome) {
    PROTECT(record);
    if (TYPEOF(record) == STRSXP) {
        SEXP shown_call = PROTECT(tq_current_call());
        SEXP reason = PROTECT(Rf_mkString(outcome->bail_reason ? outcome->bail_reason : "unknown"));
        tq_call_helper(&replay_refuser, 3, (SEXP[]){record, reason, shown_call});
        UNPROTECT(2);
    }
    if (!replay_state && record != R_NilValue) {
        SEXP state = PROTECT(R_NewEnv(R_EmptyEnv, FALSE, 0));
        R_PreserveObject(state);
        replay_state = state;
        UNPROTECT(1);
    }
    SEXP arguments[] = {code, environment, record, replay_state ? replay_state : R_NilValue};
    SEXP result = PROTECT(tq_call_helper(&replay_runner, 4, arguments));
    outcome->invisible = !Rf_asLogical(VECTOR_ELT(result, 1));
    UNPROTECT(2);
    return VECTOR_ELT(result, 0);
}

SEXP tq_replay(SEXP record, SEXP closure, const SEXP *arguments, int count, tq_outcome *outcome) {
    PROTECT(record);
    SEXP shown_call = PROTECT(tq_current_call());
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    for (int i = 0; i < count; i++) SET_VECTOR_ELT(list, i, arguments[i]);
    SEXP parts = PROTECT(tq_call_helper(&replay_preparer, 3, (SEXP[]){closure, list, shown_call}));
    SEXP value = tq_replay_code(record, VECTOR_ELT(parts, 0), VECTOR_ELT(parts, 1), outcome);
    UNPROTECT(4);
    return value;
}
