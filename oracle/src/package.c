/* The R package's entry point: tccq_verify()'s arguments in, its report out. */
#include "support.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <stdlib.h>

static SEXP utf8(const char *text) {
    return Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8));
}

static SEXP counts_for_r(const OracleEngineReport *engine) {
    const char *names[] = {"compared",  "rejected", "replayed", "refused",
                           "timed_out", "differed", "excused",  ""};
    const OracleCounts *counts = &engine->counts;
    const long values[] = {counts->compared,  counts->rejected, counts->replayed, counts->refused,
                           counts->timed_out, counts->differed, engine->excused};
    SEXP result = Rf_mkNamed(INTSXP, names);
    for (int i = 0; i < COUNT_OF(values); i++) INTEGER(result)[i] = (int)values[i];
    return result;
}

static SEXP finding_for_r(const OracleFinding *finding) {
    const char *names[] = {"engine", "part", "signature", "expected", "got", "seed", "input", ""};
    const char *texts[] = {finding->engine, finding->part, finding->signature, finding->expected,
                           finding->actual};
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
    for (int i = 0; i < COUNT_OF(texts); i++) SET_VECTOR_ELT(result, i, utf8(texts[i]));
    SET_VECTOR_ELT(result, COUNT_OF(texts), Rf_ScalarInteger(finding->seed));
    SET_VECTOR_ELT(result, COUNT_OF(texts) + 1, finding->input);
    UNPROTECT(1);
    return result;
}

static SEXP text_for_r(const OracleReport *report) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file) Rf_error("out of memory");
    oracle_report_print(file, report);
    fclose(file);
    SEXP result = utf8(text);
    free(text);
    return result;
}

static SEXP report_for_r(const OracleReport *report) {
    const char *names[] = {"ok", "counts", "findings", "text", ""};
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(result, 0, Rf_ScalarLogical(oracle_report_holds(report)));
    SEXP counts = SET_VECTOR_ELT(result, 1, Rf_allocVector(VECSXP, report->engine_count));
    for (int i = 0; i < report->engine_count; i++)
        SET_VECTOR_ELT(counts, i, counts_for_r(&report->engines[i]));
    SEXP findings = SET_VECTOR_ELT(result, 2, Rf_allocVector(VECSXP, report->finding_count));
    for (int i = 0; i < report->finding_count; i++)
        SET_VECTOR_ELT(findings, i, finding_for_r(&report->findings[i]));
    SET_VECTOR_ELT(result, 3, text_for_r(report));
    UNPROTECT(1);
    return result;
}

/* `compiler` is a function, or null to use the engines of those names. */
static SEXP verify(SEXP kernel, SEXP inputs, SEXP names, SEXP compiler, SEXP fast, SEXP draws,
                   SEXP seed) {
    OracleEngine engines[ORACLE_ENGINES];
    OracleOptions options = oracle_defaults();
    options.engines = engines;
    options.engine_count = Rf_length(names);
    options.draws = Rf_asInteger(draws);
    options.seed = Rf_asInteger(seed);
    options.max_findings = ORACLE_FINDINGS;
    options.isolate = true;
    for (int i = 0; i < options.engine_count && i < ORACLE_ENGINES; i++) {
        const char *name = CHAR(STRING_ELT(names, i));
        engines[i] = (OracleEngine){.compiler = compiler, .fast = Rf_asLogical(fast)};
        SET_TEXT(engines[i].name, "%s", name);
        if (compiler == R_NilValue && !oracle_engine_named(&engines[i], name))
            Rf_error("%s", oracle_problem());
    }

    OracleReport report;
    if (!oracle_verify(&(OracleCase){.kernel = kernel, .inputs = inputs}, &options, &report)) {
        oracle_report_release(&report);
        Rf_error("%s", oracle_problem());
    }
    SEXP result = report_for_r(&report);
    oracle_report_release(&report);
    return result;
}

attribute_visible void R_init_tccqoracle(DllInfo *library);

void R_init_tccqoracle(DllInfo *library) {
    static const R_CallMethodDef routines[] = {{"verify", (DL_FUNC)(void (*)(void))verify, 7}, {0}};
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
}
