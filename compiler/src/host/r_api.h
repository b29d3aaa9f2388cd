/* The few parts of R's C API whose names differ between versions, and scoping built on them. */
#ifndef TCCQ_R_API_H
#define TCCQ_R_API_H

#ifndef R_NO_REMAP
#define R_NO_REMAP
#endif
#include <Rinternals.h>
#include <Rversion.h>

#if R_VERSION < R_Version(4, 5, 0)
#define R_ClosureBody BODY
#define R_ClosureEnv CLOENV
#define R_ClosureFormals FORMALS
#define R_ParentEnv ENCLOS
#define ANY_ATTRIB(object) (ATTRIB(object) != R_NilValue)
#endif

/* What evaluating `symbol` gives, promises and active bindings included; null if it is unbound. */
static inline SEXP variable_value(SEXP symbol, SEXP environment) {
#if R_VERSION < R_Version(4, 5, 0)
    SEXP value = Rf_findVar(symbol, environment);
    if (value == R_UnboundValue) return NULL;
    return TYPEOF(value) == PROMSXP || value == R_MissingArg ? Rf_eval(symbol, environment) : value;
#else
    return R_getVarEx(symbol, environment, TRUE, NULL);
#endif
}

/* The function that calling `symbol` would reach; null if there is none. */
static inline SEXP function_value(SEXP symbol, SEXP environment) {
    for (; environment != R_EmptyEnv; environment = R_ParentEnv(environment)) {
        if (!R_existsVarInFrame(environment, symbol)) continue;
        SEXP value = variable_value(symbol, environment);
        if (value && Rf_isFunction(value)) return value;
    }
    return NULL;
}

/* A closure's body as code, even when it is byte-compiled. */
static inline SEXP closure_code(SEXP closure) {
    return R_BytecodeExpr(R_ClosureBody(closure));
}

#endif
