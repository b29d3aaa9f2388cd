/* Calling R from C, and the boundary that turns R's jumps into a returned `false`. */
#include "support.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static char problem[ORACLE_TEXT];

const char *oracle_problem(void) {
    return problem;
}

typedef struct Guarded {
    void (*body)(void *);
    void *data;
    bool finished;
} Guarded;

static SEXP run_body(void *data) {
    Guarded *job = data;
    job->body(job->data);
    job->finished = true;
    return R_NilValue;
}

static SEXP note_problem(SEXP condition, void *unused) {
    (void)unused;
    SET_TEXT(problem, "%s", first_string(r_call("conditionMessage", 1, condition)));
    return R_NilValue;
}

static void run_catching(void *job) {
    R_tryCatchError(run_body, job, note_problem, NULL);
}

bool guarded(void (*body)(void *), void *data) {
    Guarded job = {body, data, false};
    const void *scratch = vmaxget();
    if (!R_ToplevelExec(run_catching, &job)) SET_TEXT(problem, "interrupted");
    vmaxset(scratch);
    return job.finished;
}

static SEXP preserved(SEXP value) {
    PROTECT(value);
    R_PreserveObject(value);
    UNPROTECT(1);
    return value;
}

/* R's JIT is off for the reference's sake, so a snippet that is called often is compiled here. */
static SEXP function_for(const char *code) {
    enum { CALLS_BEFORE_COMPILING = 500 };
    static const char compile[] =
        "function(f) if (is.primitive(f) || isNamespace(environment(f))) f else"
        "  compiler::cmpfun(f, list(optimize = 3L, suppressAll = TRUE))";
    static struct {
        const char *code;
        SEXP function;
        long calls;
    } known[128];
    int slot = 0;
    while (known[slot].code && known[slot].code != code) slot++;
    if (!known[slot].code) {
        if (slot == COUNT_OF(known) - 1) Rf_error("too many R snippets");
        known[slot].function = preserved(R_ParseEvalString(code, R_BaseEnv));
        known[slot].code = code;
    }
    if (++known[slot].calls == CALLS_BEFORE_COMPILING)
        known[slot].function = preserved(r_call(compile, 1, known[slot].function));
    return known[slot].function;
}

SEXP quoted(SEXP value) {
    bool is_code = TYPEOF(value) == LANGSXP || TYPEOF(value) == SYMSXP;
    return is_code ? Rf_lang2(R_QuoteSymbol, value) : value;
}

SEXP r_call(const char *code, int count, ...) {
    SEXP given[8] = {0};
    va_list arguments;
    va_start(arguments, count);
    for (int i = 0; i < count; i++) given[i] = va_arg(arguments, SEXP);
    va_end(arguments);

    PROTECT_INDEX slot;
    SEXP call = R_NilValue;
    PROTECT_WITH_INDEX(call, &slot);
    for (int i = 0; i < count; i++) PROTECT(given[i]);
    SEXP function = function_for(code);
    for (int i = count - 1; i >= 0; i--) REPROTECT(call = Rf_cons(quoted(given[i]), call), slot);
    REPROTECT(call = Rf_lcons(function, call), slot);
    SEXP result = Rf_eval(call, R_BaseEnv);
    UNPROTECT(count + 1);
    return result;
}

SEXP r_callback(void (*function)(void)) {
    return R_MakeExternalPtrFn((DL_FUNC)function, Rf_install("native symbol"), R_NilValue);
}

SEXP holder_new(void) {
    SEXP holder = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    R_PreserveObject(holder);
    UNPROTECT(1);
    return holder;
}

SEXP hold(SEXP holder, SEXP value) {
    SETCDR(holder, Rf_cons(value, CDR(holder)));
    return value;
}

void holder_release(SEXP *holder) {
    if (*holder) R_ReleaseObject(*holder);
    *holder = NULL;
}

bool same_value(SEXP left, SEXP right) {
    enum { NUMBERS_BY_BITS = 1 };
    return R_compute_identical(left, right, NUMBERS_BY_BITS);
}

bool same_double(double left, double right) {
    if (isnan(left) || isnan(right))
        return isnan(left) && isnan(right) && R_IsNA(left) == R_IsNA(right);
    return left == right && !signbit(left) == !signbit(right);
}

double number_at(SEXP vector, R_xlen_t i, int side) {
    switch (TYPEOF(vector)) {
    case REALSXP: return REAL_ELT(vector, i);
    case CPLXSXP: return side ? COMPLEX_ELT(vector, i).i : COMPLEX_ELT(vector, i).r;
    case RAWSXP: return RAW_ELT(vector, i);
    case LGLSXP: return LOGICAL_ELT(vector, i) == NA_LOGICAL ? NA_REAL : LOGICAL_ELT(vector, i);
    default: return INTEGER_ELT(vector, i) == NA_INTEGER ? NA_REAL : INTEGER_ELT(vector, i);
    }
}

SEXP list_item(SEXP list, const char *name) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (int i = 0; TYPEOF(list) == VECSXP && i < Rf_length(names); i++)
        if (!strcmp(CHAR(STRING_ELT(names, i)), name)) return VECTOR_ELT(list, i);
    return NULL;
}

const char *first_string(SEXP strings) {
    if (!strings || TYPEOF(strings) != STRSXP || !XLENGTH(strings)) return "";
    PROTECT(strings);
    const char *text = Rf_translateCharUTF8(STRING_ELT(strings, 0));
    UNPROTECT(1);
    return text;
}

bool is_plain_vector(SEXP value) {
    return Rf_isVectorAtomic(value) && !Rf_isObject(value);
}

bool is_compact(SEXP value) {
    if (TYPEOF(value) != INTSXP || !ALTREP(value) || XLENGTH(value) < 2) return false;
    double first = INTEGER_ELT(value, 0), step = INTEGER_ELT(value, 1) - first;
    if (fabs(step) != 1) return false;
    for (R_xlen_t i = 0; i < XLENGTH(value); i++) {
        int element = INTEGER_ELT(value, i);
        if (element == NA_INTEGER || element != first + step * (double)i) return false;
    }
    return r_call("attributes", 1, value) == R_NilValue;
}

SEXP compact_sequence(int from, int to) {
    SEXP first = PROTECT(Rf_ScalarInteger(from));
    SEXP sequence = r_call("`:`", 2, first, Rf_ScalarInteger(to));
    UNPROTECT(1);
    return sequence;
}

static uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

Random random_for(int seed, int stream) {
    Random random = {(uint64_t)(uint32_t)seed << 32 | (uint32_t)stream};
    return (Random){random_bits(&random)};
}

int random_below(Random *random, int bound) {
    return (int)(random_unit(random) * bound);
}

double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

bool random_percent(Random *random, int percent) {
    return random_below(random, 100) < percent;
}
