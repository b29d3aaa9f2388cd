/* A syntactic walk over a function and its helpers. It decides only how early to compile and how
 * arguments are passed; what the code means is the compiler's business. */
#include "host/survey.h"

#include "host/scope.h"

#include <string.h>

typedef struct Walk {
    Compilation *compilation;
    LIST_OF(Binding) functions; /* the kernel, then the helpers found so far */
    int current;
    bool *declared;
    Survey survey;
} Walk;

static int formal_index(const Ast *function, const char *name) {
    for (int i = 0; name && i < function->count; i++)
        if (!strcmp(function->arguments[i].name, name)) return i;
    return -1;
}

static bool is_call_of(const Ast *code, const char *name) {
    if (code->kind != AST_CALL) return false;
    const Ast *callee = code->callee;
    if (is_call_of(callee, "::") && callee->count == 2) callee = callee->arguments[1].value;
    return callee->kind == AST_SYMBOL && !strcmp(callee->text, name);
}

/* Functions of other packages bring their own helpers along. */
static void add_helper(Walk *walk, Binding helper) {
    if (helper.kind != BINDING_CLOSURE) return;
    for (int i = 0; i < walk->functions.count; i++)
        if (walk->functions.items[i].code == helper.code) return;
    SEXP home = Rf_topenv(R_NilValue, (SEXP)helper.environment);
    if (home == R_GlobalEnv ||
        home == Rf_topenv(R_NilValue, (SEXP)walk->functions.items[0].environment))
        PUSH(&walk->compilation->arena, walk->functions, helper);
}

static void visit_call(Walk *walk, const Ast *call) {
    const Ast *kernel = walk->functions.items[0].code;
    Binding within = walk->functions.items[walk->current];
    if (is_call_of(call, "type") && within.code == kernel) {
        for (int i = 0; i < call->count; i++) {
            int formal = formal_index(kernel, call->arguments[i].name);
            if (formal >= 0) walk->declared[formal] = true;
        }
    }
    /* An argument is missing in a helper too, if it was passed on under any name. */
    if (is_call_of(call, "missing")) walk->survey.tests_missing = true;
    if (walk->survey.tests_missing || is_call_of(call, "match.arg"))
        walk->survey.absence_matters = true;
    if (call->callee->kind == AST_SYMBOL && formal_index(within.code, call->callee->text) < 0)
        add_helper(walk,
                   find_function(&walk->compilation->host, within.environment, call->callee->text));
}

static void visit(Walk *walk, const Ast *code) {
    if (code->kind == AST_CALL) visit_call(walk, code);
    if (code->callee) visit(walk, code->callee);
    for (int i = 0; i < code->count; i++) visit(walk, code->arguments[i].value);
    if (code->body) visit(walk, code->body);
}

Survey survey_kernel(Compilation *compilation) {
    Arena *arena = &compilation->arena;
    Binding kernel = kernel_binding(compilation);
    Walk walk = {.compilation = compilation};
    walk.declared = NEW_ARRAY(arena, bool, kernel.code->count);
    PUSH(arena, walk.functions, kernel);
    for (; walk.current < walk.functions.count; walk.current++)
        visit(&walk, walk.functions.items[walk.current].code);
    walk.survey.all_declared = !memchr(walk.declared, false, (size_t)kernel.code->count);
    return walk.survey;
}

SEXP describe_formals(const Survey *survey, const Module *module) {
    const char *names[] = {"declared", "tests_missing", "absence_matters", ""};
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
    SEXP declared = SET_VECTOR_ELT(result, 0, Rf_allocVector(LGLSXP, module->declared.count));
    for (int i = 0; i < module->declared.count; i++)
        LOGICAL(declared)[i] = module->declared.items[i];
    SET_VECTOR_ELT(result, 1, Rf_ScalarLogical(survey->tests_missing));
    SET_VECTOR_ELT(result, 2, Rf_ScalarLogical(survey->absence_matters));
    UNPROTECT(1);
    return result;
}
