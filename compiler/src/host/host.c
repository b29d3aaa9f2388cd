/* Runs the compiler inside R. R code may jump out of any callback, so the compiler's memory is
 * all in one arena, which is freed on the way. */
#include "host/host.h"

#include "host/glue.h"
#include "host/prelude.h"
#include "host/scope.h"

typedef struct Job {
    Compilation compilation;
    CompilationWork *work;
    void *data;
} Job;

static const char *deparse(Host *host, const Ast *code, int width) {
    if (code->kind == AST_EMPTY) return "";
    SEXP cutoff = PROTECT(Rf_ScalarInteger(width));
    SEXP line = PROTECT(call_package("first_deparsed_line", 2, (SEXP)code->source, cutoff));
    const char *text = utf8_text(&((Compilation *)host)->arena, STRING_ELT(line, 0));
    UNPROTECT(2);
    return text;
}

static SEXP run_job(void *data) {
    Job *job = data;
    jmp_buf exhausted;
    job->compilation.arena.exhausted = &exhausted;
    if (setjmp(exhausted)) return call_package("refuse_memory", 0);
    return job->work(&job->compilation, job->data);
}

static void end_job(void *data) {
    arena_free(&((Job *)data)->compilation.arena);
}

SEXP with_compilation(SEXP spec, CompilationWork *work, void *data) {
    Job job = {.compilation.spec = spec, .work = work, .data = data};
    job.compilation.keeper = PROTECT(new_keeper());
    job.compilation.host = (Host){
        .find_variable = find_variable,
        .find_function = find_function,
        .find_exported = find_exported,
        .describe_function = describe_function,
        .find_prelude = find_prelude,
        .list_methods = list_methods,
        .list_private_dotted = list_private_dotted,
        .deparse = deparse,
        .r_version = Rf_asInteger(variable_value(Rf_install("r_version"), package_namespace())),
    };
    SEXP result = R_ExecWithCleanup(run_job, &job, end_job, &job);
    UNPROTECT(1);
    return result;
}

Binding kernel_binding(Compilation *compilation) {
    return closure_binding(compilation, list_field(compilation->spec, "fn"));
}

Options options_of(SEXP spec, bool tuned) {
    SEXP backend = list_field(spec, "backend");
    return (Options){
        .allow_boundary = list_flag(spec, "allow_boundary"),
        .fast_math = list_flag(spec, "fast_math"),
        .tuned = tuned,
        .verify_ir = list_flag(backend, "verify_ir"),
        .assert_facts = list_flag(backend, "assert_facts"),
        .skip = list_text(backend, "skip"),
        .dump = list_text(backend, "dump"),
        .symbol = KERNEL_SYMBOL,
    };
}

const Module *compile_module(Compilation *compilation, const Shape *const *signature,
                             Options options) {
    Binding kernel = kernel_binding(compilation);
    Request request = {kernel.code, kernel.environment, signature, options};
    return tccq_compile(&compilation->arena, &compilation->host, &request);
}

static void raise_refusal(const Refusal *refusal) {
    const char *texts[] = {refusal->kind, refusal->reason, refusal->way_out, refusal->position.file,
                           refusal->position.text};
    SEXP words = PROTECT(Rf_allocVector(STRSXP, COUNT_OF(texts)));
    for (int i = 0; i < COUNT_OF(texts); i++) SET_STRING_ELT(words, i, utf8_string(texts[i]));
    SEXP line = PROTECT(Rf_ScalarInteger(refusal->position.line));
    SEXP column = PROTECT(Rf_ScalarInteger(refusal->position.column));
    call_package("raise_refusal", 3, words, line, column);
    UNPROTECT(3);
}

const Module *compile_or_refuse(Compilation *compilation, const Shape *const *signature,
                                Options options) {
    const Module *module = compile_module(compilation, signature, options);
    if (module->refusal) raise_refusal(module->refusal);
    return module;
}
