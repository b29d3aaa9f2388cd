/* Engines: all that the oracle knows of tccq's compiler, as calls to its public functions. */
#include "support.h"

#include <string.h>

#define TCCQ(arguments) "function(fn) tccq::tccq_compile(fn, backend = tccq::" arguments ")"

static const struct {
    const char *name, *code;
    bool fast;
} named_engines[] = {
    {"tinycc", TCCQ("tccq_backend_tinycc()"), false},
    {"shlib", TCCQ("tccq_backend_shlib()"), false},
    {"auto", TCCQ("tccq_backend_auto()"), false},
    {"tinycc-plain", TCCQ("tccq_backend_tinycc(skip = 'all')"), false},
    {"shlib-plain", TCCQ("tccq_backend_shlib(skip = 'all')"), false},
    {"tinycc-checked", TCCQ("tccq_backend_tinycc(verify_ir = TRUE, assert_facts = TRUE)"), false},
    {"shlib-checked", TCCQ("tccq_backend_shlib(verify_ir = TRUE, assert_facts = TRUE)"), false},
    {"fast", TCCQ("tccq_backend_shlib(), math = 'fast'"), true},
};

typedef struct Making {
    OracleEngine *engine;
    const char *name, *code;
} Making;

static void make_from_code(void *data) {
    Making *making = data;
    SEXP compiler = PROTECT(
        r_call("function(code) eval(str2lang(code), globalenv())", 1, Rf_mkString(making->code)));
    if (!Rf_isFunction(compiler)) Rf_error("`%s` is not a function", making->code);
    R_PreserveObject(compiler);
    UNPROTECT(1);
    *making->engine = (OracleEngine){.compiler = compiler};
    SET_TEXT(making->engine->name, "%s", making->name);
}

static void make_named(void *data) {
    Making *making = data;
    for (int i = 0; i < COUNT_OF(named_engines); i++) {
        if (strcmp(named_engines[i].name, making->name) != 0) continue;
        r_call("function() loadNamespace('tccq')", 0);
        making->code = named_engines[i].code;
        make_from_code(making);
        making->engine->fast = named_engines[i].fast;
        making->engine->classed = true;
        return;
    }
    Rf_error("no engine is named `%s`; there are tinycc and shlib (each also with -plain or "
             "-checked), auto and fast",
             making->name);
}

bool oracle_engine_named(OracleEngine *engine, const char *name) {
    return guarded(make_named, &(Making){engine, name, NULL});
}

bool oracle_engine_from_code(OracleEngine *engine, const char *name, const char *code) {
    return guarded(make_from_code, &(Making){engine, name, code});
}
