/* Calling the few R functions that the runtime carries as text, so that it needs no package. */
#include "call.h"

SEXP tq_quoted(SEXP object) {
    int type = TYPEOF(object);
    bool is_code = type == SYMSXP || type == LANGSXP || type == PROMSXP || type == BCODESXP;
    return is_code ? Rf_lang2(R_QuoteSymbol, object) : object;
}

/* The caller protects the arguments. */
SEXP tq_call_helper(tq_helper *helper, int count, const SEXP *arguments) {
    if (!helper->function) {
        SEXP function = PROTECT(R_ParseEvalString(helper->code, R_BaseNamespace));
        R_PreserveObject(function);
        helper->function = function;
        UNPROTECT(1);
    }
    SEXP code = PROTECT(Rf_lcons(helper->function, Rf_allocList(count)));
    SEXP cell = CDR(code);
    for (int i = 0; i < count; i++, cell = CDR(cell)) SETCAR(cell, tq_quoted(arguments[i]));
    SEXP value = Rf_eval(code, R_BaseNamespace);
    UNPROTECT(1);
    return value;
}

SEXP tq_current_call(void) {
    static tq_helper caller = {.code = "function() sys.call(-1L)"};
    return tq_call_helper(&caller, 0, NULL);
}
