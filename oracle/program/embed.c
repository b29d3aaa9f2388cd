/* Starts the R that the programs were built for, inside this process. */
#include "support.h"

#include <Rembedded.h>
#include <Rinterface.h>
#include <stdlib.h>

/* The packages are beside the programs, in a build folder and under an install prefix alike.
 * Kernels under test stay out of the user's cache of compiled code. */
static void attach_tccq(void *unused) {
    (void)unused;
    r_call(
        "function(program) {"
        "  library <- file.path(dirname(dirname(normalizePath(program))), 'library');"
        "  compiler::enableJIT(0L);"
        "  options(keep.parse.data = FALSE);"
        "  if (!nzchar(Sys.getenv('R_USER_CACHE_DIR'))) Sys.setenv(R_USER_CACHE_DIR = tempdir());"
        "  .libPaths(c(library, .libPaths()));"
        "  if (nzchar(system.file(package = 'tccq'))) library('tccq', warn.conflicts = FALSE)"
        "}",
        1, Rf_mkString("/proc/self/exe"));
}

/* LeakSanitizer's hook. R's own routines, such as rWishart(), leak their work space on an error. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__lsan_default_suppressions(void) {
    return "leak:R_chk_calloc\n";
}

bool oracle_start(void) {
    /* What R's own shell script would set. */
    setenv("R_HOME", TCCQ_R_HOME, 1);
    setenv("R_INCLUDE_DIR", TCCQ_R_INCLUDE, 1);
    setenv("R_SHARE_DIR", TCCQ_R_SHARE, 1);
    R_SignalHandlers = 0; /* R's would turn a stack overflow into an ordinary error */
    char *arguments[] = {
        "R", "--no-echo", "--no-save", "--no-restore", "--no-init-file", "--no-readline"};
    Rf_initEmbeddedR(COUNT_OF(arguments), arguments);
    return guarded(attach_tccq, NULL);
}

void oracle_stop(void) {
    Rf_endEmbeddedR(0);
}
