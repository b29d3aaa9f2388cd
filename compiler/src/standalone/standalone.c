/* Chooses among a fixed set of kernels, with the same tests as the package's own dispatch. */
#include "standalone/standalone.h"

static bool last_was_invisible;

static SEXP evaluate_text(const char *utf8_code) {
    SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(utf8_code, CE_UTF8)));
    SEXP parsing = PROTECT(Rf_lang2(Rf_install("str2lang"), text));
    SEXP code = PROTECT(Rf_eval(parsing, R_BaseEnv));
    SEXP value = Rf_eval(code, R_BaseEnv);
    UNPROTECT(3);
    return value;
}

static void prepare_standalone(Standalone *function) {
    SEXP context = PROTECT(evaluate_text(function->context_code));
    int next = 1;
    for (int i = 0; i < function->variant_count; i++) {
        StandaloneVariant *variant = &function->variants[i];
        variant->loaded = tq_load(variant->kernel);
        for (int j = 0; j < variant->guard.source_count; j++) {
            Source *source = &variant->guard.sources[j];
            SEXP parts = VECTOR_ELT(context, next++);
            source->environment = VECTOR_ELT(parts, 0);
            source->symbol = VECTOR_ELT(parts, 1);
            source->object = LENGTH(parts) > 2 ? VECTOR_ELT(parts, 2) : NULL;
        }
    }
    R_PreserveObject(context);
    function->context = context;
    UNPROTECT(1);
}

/* The value, or after a bail-out the record for a replay. */
static SEXP run_fitting_variant(Standalone *function, const SEXP *arguments, tq_outcome *outcome) {
    for (int i = 0; i < function->variant_count; i++) {
        const StandaloneVariant *variant = &function->variants[i];
        if (!variant->is_for_this_r || !arguments_fit(&variant->guard, arguments)) continue;
        SEXP sources = gather_sources(&variant->guard);
        if (!sources) continue;
        PROTECT(sources);
        SEXP value = run_guarded(&variant->guard, variant->loaded, arguments, sources, outcome);
        UNPROTECT(1);
        return value;
    }
    outcome->bail_reason = "no kernel fits the call";
    return R_NilValue;
}

SEXP standalone_call(Standalone *function, const SEXP *arguments) {
    if (!function->context) prepare_standalone(function);
    tq_outcome outcome = {0};
    SEXP value = run_fitting_variant(function, arguments, &outcome);
    if (outcome.bail_reason)
        value = tq_replay(value, VECTOR_ELT(function->context, 0), arguments,
                          function->variants->guard.formal_count, &outcome);
    last_was_invisible = outcome.invisible;
    return value;
}

SEXP standalone_external(Standalone *function, SEXP call) {
    int count = function->variants->guard.formal_count;
    if (Rf_length(call) - 1 != count)
        Rf_error("%d arguments were given, but the function takes %d", Rf_length(call) - 1, count);
    SEXP *arguments = (SEXP *)R_alloc((size_t)count + 1, sizeof(SEXP));
    for (int i = 0; i < count; i++) {
        call = CDR(call);
        arguments[i] = CAR(call);
    }
    return standalone_call(function, arguments);
}

SEXP standalone_visible(void) {
    return Rf_ScalarLogical(!last_was_invisible);
}
