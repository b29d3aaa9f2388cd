/* Witness runs. The promise lets NA or NaN come out of an operation in which both meet, and lets
 * math = "fast" round differently. Neither can be told from a final value, so the kernel is run
 * again with its arithmetic wrapped: R computes each operation, then the wrapper changes just the
 * elements that the exception covers. An element of the result that no witness changes has no
 * excuse.
 *
 * Which elements of an operation see NA meet NaN is found by repeating it twice: with a number in
 * place of each NA (does NaN still come out?) and in place of all else (does NA reach it?).
 * min(), max() and their kin are absent: R defines what they give. */
#include "witness.h"

#include <float.h>
#include <math.h>

typedef enum Kind {
    ADDS,       /* rounding is relative to the operands */
    MULTIPLIES, /* may be fused */
    DIVIDES,    /* exact in every mode */
    TOTALS,     /* many additions, which may be regrouped */
    COMBINES,   /* many operations, with rounding relative to the result */
    MATHS,      /* may come from a vector maths library; NA never meets NaN */
} Kind;

enum { ALL = 99, MATHS_ULPS = 4 };

static const struct Operation {
    const char *name;
    Kind kind;
    int operands; /* how many leading arguments are data */
} operations[] = {
    {"+", ADDS, 2},
    {"-", ADDS, 2},
    {"*", MULTIPLIES, 2},
    {"^", MULTIPLIES, 2},
    {"/", DIVIDES, 2},
    {"%%", DIVIDES, 2},
    {"%/%", DIVIDES, 2},
    {"diff", DIVIDES, 1},
    {"outer", DIVIDES, 2},
    {"%o%", DIVIDES, 2},
    {"Mod", DIVIDES, 1},
    {"logb", DIVIDES, 2},
    {"sum", TOTALS, ALL},
    {"mean", TOTALS, 1},
    {"cumsum", TOTALS, 1},
    {"rowSums", TOTALS, 1},
    {"colSums", TOTALS, 1},
    {"rowMeans", TOTALS, 1},
    {"colMeans", TOTALS, 1},
    {"%*%", TOTALS, 2},
    {"crossprod", TOTALS, 2},
    {"tcrossprod", TOTALS, 2},
    {"weighted.mean", TOTALS, 2},
    {"prod", COMBINES, ALL},
    {"cumprod", COMBINES, 1},
    {"var", COMBINES, 2},
    {"sd", COMBINES, 1},
    {"exp", MATHS, 0},
    {"expm1", MATHS, 0},
    {"log", MATHS, 0},
    {"log2", MATHS, 0},
    {"log10", MATHS, 0},
    {"log1p", MATHS, 0},
    {"sin", MATHS, 0},
    {"cos", MATHS, 0},
    {"tan", MATHS, 0},
    {"asin", MATHS, 0},
    {"acos", MATHS, 0},
    {"atan", MATHS, 0},
    {"atan2", MATHS, 0},
    {"sinh", MATHS, 0},
    {"cosh", MATHS, 0},
    {"tanh", MATHS, 0},
    {"asinh", MATHS, 0},
    {"acosh", MATHS, 0},
    {"atanh", MATHS, 0},
};

typedef enum Probe { WITHOUT_NA, ONLY_NAN, ONLY_NA, ONLY_INFINITE, MAGNITUDES } Probe;

/* A double vector, or a complex one taken as twice as many doubles. */
static double *doubles_of(SEXP vector, R_xlen_t *count) {
    *count = XLENGTH(vector) * (TYPEOF(vector) == CPLXSXP ? 2 : 1);
    return TYPEOF(vector) == CPLXSXP ? &COMPLEX(vector)->r : REAL(vector);
}

static SEXP probe_operand(SEXP operand, Probe probe, SEXPTYPE type) {
    SEXP copy = PROTECT(Rf_duplicate(operand));
    if (TYPEOF(copy) != CPLXSXP) copy = Rf_coerceVector(copy, type);
    R_xlen_t count;
    double *values = doubles_of(copy, &count);
    for (R_xlen_t i = 0; i < count; i++) {
        bool is_na = R_IsNA(values[i]);
        bool kept = probe == WITHOUT_NA ? !is_na
                    : probe == ONLY_NA  ? is_na
                    : probe == ONLY_NAN ? R_IsNaN(values[i])
                                        : isinf(values[i]);
        values[i] = probe == MAGNITUDES ? fabs(values[i]) : kept ? values[i] : 2;
    }
    UNPROTECT(1);
    return copy;
}

/* Repeats the operation on altered operands. Gives R_NilValue unless that matches `result`'s form.
 */
static SEXP repeat_with(SEXP function, const struct Operation *operation, SEXP arguments,
                        Probe probe, SEXP result) {
    SEXP altered = PROTECT(Rf_shallow_duplicate(arguments));
    SEXP names = PROTECT(Rf_getAttrib(arguments, R_NamesSymbol));
    for (int i = 0; i < Rf_length(altered) && i < operation->operands; i++) {
        SEXP operand = VECTOR_ELT(altered, i);
        bool is_flag = names != R_NilValue && STRING_ELT(names, i) == PRINTNAME(R_NaRmSymbol);
        if (!is_flag && (Rf_isNumeric(operand) || Rf_isComplex(operand)))
            SET_VECTOR_ELT(altered, i, probe_operand(operand, probe, TYPEOF(result)));
    }
    /* Scalar arithmetic fills the loops that witnesses spend their time in, and needs no handlers.
     */
    bool is_quiet =
        operation->kind <= MULTIPLIES && XLENGTH(result) == 1 && Rf_length(altered) == 2;
    SEXP again =
        is_quiet ? r_call("function(f, x, y) f(x, y)", 3, function, VECTOR_ELT(altered, 0),
                          VECTOR_ELT(altered, 1))
                 : r_call("function(f, arguments)"
                          "  tryCatch(suppressWarnings(do.call(f, arguments)), error = identity)",
                          2, function, altered);
    UNPROTECT(2);
    return TYPEOF(again) == TYPEOF(result) && XLENGTH(again) == XLENGTH(result) ? again
                                                                                : R_NilValue;
}

static void lean(Testimony *testimony, SEXP function, const struct Operation *operation,
                 SEXP arguments, SEXP result) {
    R_xlen_t count, first = 0;
    double *values = doubles_of(result, &count);
    while (first < count && !isnan(values[first])) first++;
    if (first == count) return;
    /* Where one call is many operations, it can make its own NaN, as from Inf - Inf. */
    bool is_complex = TYPEOF(result) == CPLXSXP;
    bool is_compound = operation->kind >= TOTALS || is_complex;
    SEXP without_na = PROTECT(
        repeat_with(function, operation, arguments, is_compound ? WITHOUT_NA : ONLY_NAN, result));
    SEXP only_na = PROTECT(repeat_with(function, operation, arguments, ONLY_NA, result));
    if (without_na != R_NilValue && only_na != R_NilValue) {
        const double *nan_side = doubles_of(without_na, &count);
        const double *na_side = doubles_of(only_na, &count);
        for (R_xlen_t i = first; i < count; i++) {
            bool has_nan = isnan(nan_side[i]) || (is_complex && isinf(nan_side[i]));
            if (!isnan(values[i]) || !has_nan || !R_IsNA(na_side[i])) continue;
            testimony->met = true;
            bool to_na = testimony->leaning == TO_EITHER ? random_percent(&testimony->random, 50)
                                                         : testimony->leaning == TO_NA;
            values[i] = to_na ? NA_REAL : R_NaN;
        }
    }
    UNPROTECT(2);
}

/* The number of roundings behind one element of the result, at most. */
static double roundings(const struct Operation *operation, SEXP arguments) {
    if (operation->kind == MATHS || *operation->name == '^') return MATHS_ULPS;
    double count = 1;
    for (int i = 0; operation->kind >= TOTALS && i < Rf_length(arguments); i++)
        count = fmax(count, (double)Rf_xlength(VECTOR_ELT(arguments, i)));
    return count;
}

/* A fused or regrouped operation need not overflow on the way to its result. */
static void undo_overflow(Testimony *testimony, SEXP function, const struct Operation *operation,
                          SEXP arguments, SEXP result) {
    R_xlen_t count, first = 0;
    double *values = doubles_of(result, &count);
    while (first < count && !isinf(values[first])) first++;
    if (first == count || random_percent(&testimony->random, 30)) return;
    SEXP tamed = repeat_with(function, operation, arguments, ONLY_INFINITE, result);
    for (R_xlen_t i = first; tamed != R_NilValue && i < count; i++)
        if (isinf(values[i]) && isfinite(doubles_of(tamed, &count)[i]))
            values[i] = copysign(DBL_MAX / 2, values[i]);
}

static void disturb(Testimony *testimony, SEXP function, const struct Operation *operation,
                    SEXP arguments, SEXP result) {
    if (operation->kind != MATHS && *operation->name != '^')
        undo_overflow(testimony, function, operation, arguments, result);
    if (operation->kind == ADDS) function = Rf_findFun(Rf_install("+"), R_BaseEnv);
    SEXP scale = operation->kind == ADDS || operation->kind == TOTALS
                     ? repeat_with(function, operation, arguments, MAGNITUDES, result)
                     : R_NilValue;
    R_xlen_t count;
    double *values = doubles_of(result, &count);
    const double *scales = doubles_of(scale == R_NilValue ? result : scale, &count);
    double relative = DBL_EPSILON * roundings(operation, arguments);
    for (R_xlen_t i = 0; i < count; i++) {
        /* Subscripts and counters must stay whole, and no regrouping can round them. */
        bool is_exact = fabs(scales[i]) < 0x1p40 && fmod(values[i] * 1024, 1) == 0 &&
                        fmod(scales[i] * 1024, 1) == 0;
        if (is_exact || !isfinite(values[i])) continue;
        double step =
            (relative * fabs(scales[i]) + 0x1p-1074) * (1 + random_unit(&testimony->random));
        values[i] += random_percent(&testimony->random, 50) ? step : -step;
    }
}

static SEXP operate(SEXP context, SEXP row, SEXP function, SEXP arguments, SEXP result) {
    if ((TYPEOF(result) != REALSXP && TYPEOF(result) != CPLXSXP) || !XLENGTH(result)) return result;
    Testimony *testimony = R_ExternalPtrAddr(context);
    const struct Operation *operation = &operations[Rf_asInteger(row) - 1];
    result = PROTECT(Rf_duplicate(result));
    if (operation->kind != MATHS) lean(testimony, function, operation, arguments, result);
    bool is_sign = operation->kind == ADDS && Rf_length(arguments) == 1;
    if (testimony->disturb && operation->kind != DIVIDES && !is_sign)
        disturb(testimony, function, operation, arguments, result);
    UNPROTECT(1);
    return result;
}

SEXP interpreted_kernel(SEXP kernel) {
    return r_call("function(kernel) {"
                  "  home <- environment(kernel);"
                  "  if (!exists('declare', home, mode = 'function'))"
                  "    home <- list2env(list(declare = function(...) invisible()), parent = home);"
                  "  as.function.default(c(formals(kernel), list(body(kernel))), home)"
                  "}",
                  1, kernel);
}

/* Moves the kernel and its helpers into `scope`, passing each through `finish`. */
static SEXP rehouse(const Bench *bench, SEXP interpreted, SEXP scope, SEXP finish) {
    return r_call("function(kernel, helpers, scope, finish) {"
                  "  move <- function(f)"
                  "    finish(as.function.default(c(formals(f), list(body(f))), scope));"
                  "  list2env(lapply(helpers, move), scope);"
                  "  move(kernel)"
                  "}",
                  4, interpreted, bench->helpers, scope, finish);
}

static SEXP scope_below(SEXP kernel) {
    return r_call("function(kernel) new.env(parent = environment(kernel))", 1, kernel);
}

SEXP bytecode_kernel(const Bench *bench, SEXP interpreted) {
    SEXP scope = PROTECT(scope_below(interpreted));
    SEXP finish = r_call("function() function(f) compiler::cmpfun(f, list(suppressAll = TRUE))", 0);
    SEXP kernel = rehouse(bench, interpreted, scope, finish);
    UNPROTECT(1);
    return kernel;
}

/* A user's own function of the same name is left alone; `base::sum` and match.fun("sum")
 * are wrapped like `sum`. */
static const char wrap_operations[] =
    "function(scope, names, callback, context) {"
    "  wrapped <- lapply(seq_along(names), function(row) {"
    "    f <- get(names[row], asNamespace('stats'));"
    "    wrapper <- function(...) .Call(callback, context, row, f, list(...), f(...));"
    "    if (identical(get0(names[row], scope, 'function'), f)) scope[[names[row]]] <- wrapper;"
    "    wrapper"
    "  });"
    "  if (identical(get0('match.fun', scope), match.fun)) scope$match.fun <- function(FUN, ...) {"
    "    if (!is.function(FUN)) FUN <- get(as.character(FUN), parent.frame(2), mode = 'function');"
    "    row <- Position(function(name) identical(get(name, asNamespace('stats')), FUN), names);"
    "    if (is.na(row)) FUN else wrapped[[row]]"
    "  };"
    "  scope$`::` <- function(package, name) {"
    "    package <- as.character(substitute(package));"
    "    name <- as.character(substitute(name));"
    "    if (package %in% c('base', 'stats') && name %in% names) wrapped[[match(name, names)]]"
    "    else getExportedValue(package, name)"
    "  }"
    "}";

SEXP witness_kernel(const Bench *bench, SEXP interpreted, Testimony *testimony) {
    SEXP scope = PROTECT(scope_below(interpreted));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, COUNT_OF(operations)));
    for (int i = 0; i < COUNT_OF(operations); i++)
        SET_STRING_ELT(names, i, Rf_mkChar(operations[i].name));
    SEXP callback = PROTECT(r_callback((void (*)(void))operate));
    r_call(wrap_operations, 4, scope, names, callback,
           R_MakeExternalPtr(testimony, R_NilValue, R_NilValue));
    SEXP kernel = rehouse(bench, interpreted, scope, Rf_findFun(Rf_install("identity"), R_BaseEnv));
    UNPROTECT(3);
    return kernel;
}
