/* Runs one call of a compiled closure: picks a variant, runs it, and replays after a bail-out.
 *
 * The closure's body is a bare .Call(), whose result is always visible. The rare call that needs
 * the closure's frame, to replay in it or to return invisibly from it, asks R for that frame. */
#include "load/call.h"

#include "host/glue.h"
#include "host/scope.h"
#include "load/tiers.h"

static SEXP closure_frame(void) {
    return call_package("calling_frame", 0);
}

/* Evaluates return(value), or return(invisible(value)), as if the closure's body had. */
static SEXP return_from(SEXP frame, SEXP value, bool invisible) {
    SEXP code = PROTECT(Rf_lang2(function_value(R_QuoteSymbol, R_BaseEnv), value));
    if (invisible) code = Rf_lang2(function_value(Rf_install("invisible"), R_BaseEnv), code);
    PROTECT(code);
    code = PROTECT(Rf_lang2(function_value(Rf_install("return"), R_BaseEnv), code));
    Rf_eval(code, frame);
    UNPROTECT(3);
    return value;
}

static SEXP absent_among(const Function *function, const SEXP *arguments) {
    SEXP absent =
        Rf_allocVector(LGLSXP, Rf_length(R_ClosureFormals(list_field(function->spec, "fn"))));
    for (int i = 0; i < LENGTH(absent); i++) LOGICAL(absent)[i] = arguments[i] == R_MissingArg;
    return absent;
}

/* The same call, of the original function, to evaluate in the compiled closure's frame. */
static SEXP original_call(const Function *function, SEXP frame, SEXP absent) {
    PROTECT(absent);
    SEXP moved = PROTECT(moved_pins(function->spec));
    SEXP call = call_package("original_call", 4, function->spec, moved, frame, absent);
    UNPROTECT(2);
    return call;
}

/* The same call of the compiled function, which has better code by now. */
static SEXP repeated_call(SEXP handle, const SEXP *arguments, int count) {
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    for (int i = 0; i < count; i++) SET_VECTOR_ELT(list, i, arguments[i]);
    SEXP call = call_package("repeated_call", 2, handle, list);
    UNPROTECT(1);
    return call;
}

static SEXP run_call(SEXP handle, Function *function, const SEXP *arguments);

static SEXP after_bail_out(SEXP handle, const Variant *variant, const SEXP *arguments, SEXP record,
                           tq_outcome *outcome) {
    PROTECT(record);
    Function *function = function_of(handle);
    bool learns = outcome->bail_site == TQ_LEARNING_SITE;
    bool restarts = learns || outcome->bail_site == TQ_RESTART_SITE;
    if (learns) learn_types(function, variant, true);
    if (restarts) function->next_width = variant->width;
    if (outcome->bail_site >= 0)
        restarts = give_up_guess(function, variant, variant->sites[outcome->bail_site]);
    if (restarts && !outcome->had_effects) {
        UNPROTECT(1);
        return run_call(handle, function, arguments);
    }
    if (restarts) {
        function->calls--;
    } else {
        note_replay(function, outcome->bail_reason);
    }
    int count = variant->guard.formal_count;
    SEXP frame = PROTECT(closure_frame());
    SEXP call =
        PROTECT(restarts ? repeated_call(handle, arguments, count)
                         : original_call(function, frame, absent_among(function, arguments)));
    SEXP value = tq_replay_code(record, call, frame, outcome);
    UNPROTECT(3);
    return value;
}

static SEXP interpret(Function *function, SEXP frame, SEXP absent, const char *reason) {
    note_replay(function, reason);
    SEXP call = PROTECT(original_call(function, frame, absent));
    tq_outcome outcome = {0};
    SEXP value = PROTECT(tq_replay_code(R_NilValue, call, frame, &outcome));
    return_from(frame, value, outcome.invisible);
    UNPROTECT(2);
    return value;
}

SEXP interpret_call(SEXP handle, SEXP frame, SEXP absent) {
    Function *function = function_of(handle);
    function->calls++;
    return interpret(function, frame, absent, "a missing argument was passed on");
}

static SEXP run_call(SEXP handle, Function *function, const SEXP *arguments) {
    SEXP sources = R_NilValue;
    Variant *variant = choose_variant(function, arguments, &sources);
    if (!variant) {
        SEXP frame = PROTECT(closure_frame());
        SEXP absent = PROTECT(absent_among(function, arguments));
        SEXP value =
            interpret(function, frame, absent, "a free variable changes type whenever it is read");
        UNPROTECT(2);
        return value;
    }
    PROTECT(sources);
    PROTECT(variant->handle);
    if (variant->may_promote && advance_tier(variant)) {
        function->next_width = variant->width;
        UNPROTECT(2);
        return run_call(handle, function, arguments);
    }
    tq_outcome outcome;
    if (variant->may_promote) start_timing(variant);
    SEXP value = run_guarded(&variant->guard, variant->loaded, arguments, sources, &outcome);
    if (variant->may_promote) stop_timing(variant);
    if (outcome.bail_reason) value = after_bail_out(handle, variant, arguments, value, &outcome);
    if (!outcome.bail_reason && tq_has_lessons(variant->loaded)) {
        PROTECT(value);
        learn_types(function, variant, false);
        UNPROTECT(1);
    }
    if (outcome.invisible) {
        PROTECT(value);
        return_from(PROTECT(closure_frame()), value, true);
        UNPROTECT(2);
    }
    UNPROTECT(2);
    return value;
}

static SEXP call_function(SEXP handle, const SEXP *arguments) {
    Function *function = function_of(handle);
    function->calls++;
    return run_call(handle, function, arguments);
}

/* ---- Entries. */

static SEXP call0(SEXP handle) {
    return call_function(handle, NULL);
}

#define PARAMETERS(...) (SEXP handle, __VA_ARGS__)
#define DEFINE_CALL(name, parameters, ...)                                                         \
    static SEXP name parameters {                                                                  \
        return call_function(handle, (SEXP[]){__VA_ARGS__});                                       \
    }
DEFINE_CALL(call1, PARAMETERS(SEXP a), a)
DEFINE_CALL(call2, PARAMETERS(SEXP a, SEXP b), a, b)
DEFINE_CALL(call3, PARAMETERS(SEXP a, SEXP b, SEXP c), a, b, c)
DEFINE_CALL(call4, PARAMETERS(SEXP a, SEXP b, SEXP c, SEXP d), a, b, c, d)
DEFINE_CALL(call5, PARAMETERS(SEXP a, SEXP b, SEXP c, SEXP d, SEXP e), a, b, c, d, e)
DEFINE_CALL(call6, PARAMETERS(SEXP a, SEXP b, SEXP c, SEXP d, SEXP e, SEXP f), a, b, c, d, e, f)
DEFINE_CALL(call7, PARAMETERS(SEXP a, SEXP b, SEXP c, SEXP d, SEXP e, SEXP f, SEXP g), a, b, c, d,
            e, f, g)
DEFINE_CALL(call8, PARAMETERS(SEXP a, SEXP b, SEXP c, SEXP d, SEXP e, SEXP f, SEXP g, SEXP h), a, b,
            c, d, e, f, g, h)

static SEXP call_list(SEXP handle, SEXP list) {
    SEXP *arguments = (SEXP *)R_alloc((size_t)LENGTH(list), sizeof(SEXP));
    for (int i = 0; i < LENGTH(list); i++) arguments[i] = VECTOR_ELT(list, i);
    return call_function(handle, arguments);
}

static SEXP call_external(SEXP call) {
    SEXP *arguments = (SEXP *)R_alloc((size_t)Rf_length(call), sizeof(SEXP));
    int count = 0;
    for (SEXP cell = CDDR(call); cell != R_NilValue; cell = CDR(cell))
        arguments[count++] = CAR(cell);
    return call_function(CADR(call), arguments);
}

#define ENTRY(name)                                                                                \
    { ".tccq_" #name, (void (*)(void))(name) }

void define_entries(SEXP namespace) {
    static const struct {
        const char *name;
        void (*address)(void);
    } entries[] = {ENTRY(call0), ENTRY(call1),     ENTRY(call2),        ENTRY(call3),
                   ENTRY(call4), ENTRY(call5),     ENTRY(call6),        ENTRY(call7),
                   ENTRY(call8), ENTRY(call_list), ENTRY(call_external)};
    SEXP tag = Rf_install("native symbol");
    for (int i = 0; i < COUNT_OF(entries); i++) {
        SEXP pointer = PROTECT(R_MakeExternalPtrFn((DL_FUNC)entries[i].address, tag, R_NilValue));
        Rf_defineVar(Rf_install(entries[i].name), pointer, namespace);
        UNPROTECT(1);
    }
}
