/* Reads declarations and tests inputs against them. The compiler has its own reader; sharing it
 * would hide its mistakes. */
#include "declaration.h"

#include <limits.h>
#include <string.h>

/* The called function's name, with any `package::` left off. */
static const char *callee_of(SEXP call) {
    if (TYPEOF(call) != LANGSXP) return "";
    SEXP callee = CAR(call);
    if (TYPEOF(callee) == LANGSXP && CAR(callee) == R_DoubleColonSymbol) callee = CADDR(callee);
    return TYPEOF(callee) == SYMSXP ? CHAR(PRINTNAME(callee)) : "";
}

Parameter *find_parameter(const Signature *signature, SEXP name) {
    for (int i = 0; i < signature->count; i++)
        if (signature->parameters[i].name == name) return &signature->parameters[i];
    return NULL;
}

static void read_type(Parameter *parameter, SEXP spelling, SEXP one) {
    static const struct {
        const char *name;
        SEXPTYPE type;
    } types[] = {{"logical", LGLSXP},  {"integer", INTSXP},  {"double", REALSXP},
                 {"numeric", REALSXP}, {"complex", CPLXSXP}, {"character", STRSXP},
                 {"raw", RAWSXP}};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (!strcmp(callee_of(spelling), types[i].name)) parameter->type = types[i].type;
    if (parameter->type == NILSXP) return;
    parameter->rank = 0;
    for (SEXP size = CDR(spelling); size != R_NilValue; size = CDR(size)) {
        if (CAR(size) == R_MissingArg) continue;
        if (parameter->rank == MAX_RANK) Rf_error("cannot draw arrays of rank above %d", MAX_RANK);
        parameter->sizes[parameter->rank++] = CAR(size);
    }
    if (!parameter->rank) parameter->sizes[parameter->rank++] = one;
}

static void read_declarations(Signature *signature, SEXP code, bool declaring, SEXP one) {
    const char *callee = callee_of(code);
    bool is_type = declaring && !strcmp(callee, "type"), is_declare = !strcmp(callee, "declare");
    if (!is_type && !is_declare && strcmp(callee, "{") != 0) return;
    for (SEXP item = CDR(code); item != R_NilValue; item = CDR(item)) {
        Parameter *parameter = is_type ? find_parameter(signature, TAG(item)) : NULL;
        if (parameter && parameter->type == NILSXP) read_type(parameter, CAR(item), one);
        if (!is_type) read_declarations(signature, CAR(item), declaring || is_declare, one);
    }
}

Signature read_signature(SEXP kernel, SEXP holder) {
    SEXP formals = hold(holder, r_call("formals", 1, kernel));
    size_t bytes = sizeof(Parameter) * (size_t)(Rf_length(formals) + 1);
    Signature signature = {(Parameter *)RAW(hold(holder, Rf_allocVector(RAWSXP, (R_xlen_t)bytes))),
                           0};
    for (SEXP formal = formals; formal != R_NilValue; formal = CDR(formal))
        if (TAG(formal) != R_DotsSymbol)
            signature.parameters[signature.count++] =
                (Parameter){.name = TAG(formal), .has_default = CAR(formal) != R_MissingArg};
    SEXP one = hold(holder, Rf_ScalarInteger(1));
    read_declarations(&signature, hold(holder, r_call("body", 1, kernel)), false, one);
    return signature;
}

int rank_of(SEXP value) {
    return Rf_isArray(value) ? Rf_length(Rf_getAttrib(value, R_DimSymbol)) : 1;
}

int extent_of(SEXP value, int axis) {
    return Rf_isArray(value) ? INTEGER(Rf_getAttrib(value, R_DimSymbol))[axis] : Rf_length(value);
}

bool is_free_size(SEXP size) {
    return Rf_isVectorAtomic(size) && Rf_asInteger(size) == NA_INTEGER;
}

bool is_size_name(const Signature *signature, SEXP size) {
    return TYPEOF(size) == SYMSXP && !find_parameter(signature, size);
}

int evaluate_size(SEXP size, SEXP scope) {
    if (TYPEOF(size) == LANGSXP)
        size = r_call("function(size, scope) tryCatch(eval(size, scope), condition = identity)", 2,
                      size, scope);
    else if (TYPEOF(size) == SYMSXP)
        size = R_existsVarInFrame(scope, size) ? Rf_eval(size, scope) : R_NilValue;
    double count = Rf_isNumeric(size) && Rf_length(size) == 1 ? Rf_asReal(size) : -1;
    return count >= 0 && count <= INT_MAX ? (int)count : -1;
}

/* Checks type and rank, and binds the argument and the size names that it is first to use. */
static bool bind_argument(const Signature *signature, const Parameter *parameter, SEXP value,
                          SEXP scope) {
    Rf_defineVar(parameter->name, value, scope);
    if (parameter->type == NILSXP) return true;
    if ((SEXPTYPE)TYPEOF(value) != parameter->type || rank_of(value) != parameter->rank)
        return false;
    for (int axis = 0; axis < parameter->rank; axis++) {
        SEXP size = parameter->sizes[axis];
        if (!is_size_name(signature, size) || R_existsVarInFrame(scope, size)) continue;
        SEXP extent = PROTECT(Rf_ScalarInteger(extent_of(value, axis)));
        Rf_defineVar(size, extent, scope);
        UNPROTECT(1);
    }
    return true;
}

/* Whether the size uses a name that nothing binds, such as an argument left to its default. */
static bool is_unknown(SEXP size, SEXP scope) {
    if (TYPEOF(size) == SYMSXP) return !R_existsVarInFrame(scope, size);
    if (TYPEOF(size) != LANGSXP) return false;
    for (SEXP operand = CDR(size); operand != R_NilValue; operand = CDR(operand))
        if (is_unknown(CAR(operand), scope)) return true;
    return false;
}

static bool has_declared_sizes(const Parameter *parameter, SEXP value, SEXP scope) {
    for (int axis = 0; axis < parameter->rank; axis++) {
        SEXP size = parameter->sizes[axis];
        if (is_free_size(size) || is_unknown(size, scope)) continue;
        if (evaluate_size(size, scope) != extent_of(value, axis)) return false;
    }
    return true;
}

const Parameter *broken_parameter(const Signature *signature, SEXP input) {
    SEXP scope = PROTECT(R_NewEnv(R_BaseEnv, FALSE, 0));
    const Parameter *broken = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < signature->count && !broken; i++) {
            const Parameter *parameter = &signature->parameters[i];
            SEXP value = list_item(input, CHAR(PRINTNAME(parameter->name)));
            if (value && !(pass ? has_declared_sizes(parameter, value, scope)
                                : bind_argument(signature, parameter, value, scope)))
                broken = parameter;
        }
    }
    UNPROTECT(1);
    return broken;
}
