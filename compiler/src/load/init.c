/* Registers the routines that the package's R code calls, as C_<name>. */
#include "host/prelude.h"
#include "host/scope.h"
#include "load/call.h"
#include "load/export.h"
#include "load/function.h"
#include "load/report.h"
#include "load/shared.h"
#include "load/tiers.h"

#include <R_ext/Rdynload.h>

static SEXP start_package(SEXP namespace, SEXP prelude) {
    hold_own_library();
    define_entries(namespace);
    open_prelude(prelude);
    return R_NilValue;
}

static SEXP stop_package(void) {
    tq_shut_down();
    return R_NilValue;
}

static SEXP tinycc_is_linked(void) {
    return Rf_ScalarLogical(has_tinycc());
}

static SEXP thread_count(SEXP new_count) {
    int count = tq_thread_count();
    if (new_count != R_NilValue) tq_set_thread_count(Rf_asInteger(new_count));
    return Rf_ScalarInteger(count);
}

static SEXP closure_bytecode(SEXP closure) {
    return R_ClosureBody(closure);
}

#define ROUTINE(name, count)                                                                       \
    { #name, (DL_FUNC)(void (*)(void))(name), count }

static const R_CallMethodDef routines[] = {
    ROUTINE(start_package, 2),    ROUTINE(stop_package, 0),     ROUTINE(tinycc_is_linked, 0),
    ROUTINE(thread_count, 1),     ROUTINE(closure_bytecode, 1), ROUTINE(new_function, 1),
    ROUTINE(function_stats, 1),   ROUTINE(function_spec, 1),    ROUTINE(interpret_call, 3),
    ROUTINE(moved_pins, 1),       ROUTINE(promote_variant, 1),  ROUTINE(export_function, 2),
    ROUTINE(c_string, 1),         ROUTINE(report_ir, 2),        ROUTINE(report_remarks, 2),
    ROUTINE(report_findings, 2),  ROUTINE(report_builtins, 0),  ROUTINE(report_optimisations, 0),
    ROUTINE(own_library_path, 0), ROUTINE(start_process, 2),    ROUTINE(process_result, 1),
    ROUTINE(stop_process, 1),     ROUTINE(open_library, 1),     {NULL, NULL, 0},
};

void R_init_tccq(DllInfo *library);

void R_init_tccq(DllInfo *library) {
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
