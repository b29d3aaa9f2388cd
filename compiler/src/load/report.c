/* Turns the compiler's IR, remarks and tables into R values, column by column. */
#include "load/report.h"

#include "builtins/builtins.h"
#include "diagnose/diagnose.h"
#include "host/glue.h"
#include "load/function.h"

#include <string.h>

static const Module *compile_for_report(Compilation *compilation, SEXP handle, Options options) {
    const Function *function = handle == R_NilValue ? NULL : function_of(handle);
    if (!function || function->variant_count == 0)
        return compile_or_refuse(compilation, NULL, options);
    const Variant *latest = R_ExternalPtrAddr(keep(compilation->keeper, function->variants[0]));
    compilation->general = latest->general;
    options.widened = function->widened.items;
    options.widened_count = latest->widened_count;
    options.lessons = function->lessons.items;
    options.lesson_count = function->lessons.count;
    return compile_or_refuse(compilation, latest->guard.signature, options);
}

static SEXP collect_ir(Compilation *compilation, void *handle) {
    const char *kind = list_text(list_field(compilation->spec, "backend"), "kind");
    Options options = options_of(compilation->spec, strcmp(kind, "tinycc") != 0);
    options.print_ir = true;
    return utf8_scalar(compile_for_report(compilation, handle, options)->ir);
}

SEXP report_ir(SEXP spec, SEXP handle) {
    return with_compilation(spec, collect_ir, handle);
}

static SEXP new_table(const char **names, const SEXPTYPE *types, int rows) {
    SEXP table = PROTECT(Rf_mkNamed(VECSXP, names));
    for (int i = 0; *names[i]; i++) SET_VECTOR_ELT(table, i, Rf_allocVector(types[i], rows));
    UNPROTECT(1);
    return table;
}

static void set_texts(SEXP table, int row, const char *const *texts, int count) {
    for (int i = 0; i < count; i++)
        SET_STRING_ELT(VECTOR_ELT(table, i), row, utf8_string(texts[i]));
}

static SEXP collect_remarks(Compilation *compilation, void *handle) {
    const Module *module =
        compile_for_report(compilation, handle, options_of(compilation->spec, true));
    const char *names[] = {"topic", "text", "file", "source", "line", "column", "applied", ""};
    const SEXPTYPE types[] = {STRSXP, STRSXP, STRSXP, STRSXP, INTSXP, INTSXP, LGLSXP};
    SEXP table = PROTECT(new_table(names, types, module->remarks.count));
    for (int row = 0; row < module->remarks.count; row++) {
        const Remark *remark = &module->remarks.items[row];
        const char *texts[] = {remark->topic, remark->text, remark->position.file,
                               remark->position.text};
        set_texts(table, row, texts, COUNT_OF(texts));
        INTEGER(list_field(table, "line"))[row] = remark->position.line;
        INTEGER(list_field(table, "column"))[row] = remark->position.column;
        LOGICAL(list_field(table, "applied"))[row] = remark->applied;
    }
    UNPROTECT(1);
    return table;
}

SEXP report_remarks(SEXP spec, SEXP handle) {
    return with_compilation(spec, collect_remarks, handle);
}

static SEXP collect_findings(Compilation *compilation, void *with_notes) {
    Binding kernel = kernel_binding(compilation);
    Findings findings = tccq_diagnose(&compilation->arena, &compilation->host, kernel.code,
                                      kernel.environment, Rf_asLogical(with_notes));
    const char *names[] = {"rule", "severity", "message", "fix",    "example",
                           "file", "source",   "line",    "column", ""};
    const SEXPTYPE types[] = {STRSXP, STRSXP, STRSXP, STRSXP, STRSXP,
                              STRSXP, STRSXP, INTSXP, INTSXP};
    SEXP table = PROTECT(new_table(names, types, findings.count));
    for (int row = 0; row < findings.count; row++) {
        const Finding *finding = &findings.items[row];
        const char *texts[] = {finding->rule,         finding->severity, finding->message,
                               finding->fix,          finding->example,  finding->position.file,
                               finding->position.text};
        set_texts(table, row, texts, COUNT_OF(texts));
        INTEGER(list_field(table, "line"))[row] = finding->position.line;
        INTEGER(list_field(table, "column"))[row] = finding->position.column;
    }
    UNPROTECT(1);
    return table;
}

SEXP report_findings(SEXP spec, SEXP with_notes) {
    return with_compilation(spec, collect_findings, with_notes);
}

SEXP report_builtins(void) {
    static const char *const kinds[] = {"core", "primitive", "prelude", "delegated"};
    int rows = 0;
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        rows += (*family)->count;
    const char *names[] = {"name",    "package", "family", "kind", "scalar",
                           "returns", "forms",   "flags",  ""};
    const SEXPTYPE types[] = {STRSXP, STRSXP, STRSXP, STRSXP, STRSXP, STRSXP, STRSXP, INTSXP};
    SEXP table = PROTECT(new_table(names, types, rows));
    int row = 0;
    for (const BuiltinFamily *const *family = builtin_families; *family; family++) {
        for (int i = 0; i < (*family)->count; i++, row++) {
            const Builtin *builtin = &(*family)->rows[i];
            const char *texts[] = {builtin->name,    builtin->package ? builtin->package : "base",
                                   (*family)->title, kinds[builtin->kind],
                                   builtin->scalar,  builtin->returns,
                                   builtin->forms};
            set_texts(table, row, texts, COUNT_OF(texts));
            INTEGER(list_field(table, "flags"))[row] = (int)builtin->flags;
        }
    }
    UNPROTECT(1);
    return table;
}

SEXP report_optimisations(void) {
    int count = 0;
    while (tccq_optimisations[count]) count++;
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (int i = 0; i < count; i++) SET_STRING_ELT(names, i, Rf_mkChar(tccq_optimisations[i]));
    UNPROTECT(1);
    return names;
}
