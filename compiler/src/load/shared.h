/* What the shlib backend needs from the operating system: child processes and shared libraries. */
#ifndef TCCQ_SHARED_H
#define TCCQ_SHARED_H

#include "host/r_api.h"

#include <stdbool.h>

/* A function of this package, of a library that it is linked with, or of R; null if there is none.
 */
void *find_own_symbol(const char *name);
bool is_global_symbol(const char *name);
/* Keeps this library in memory for good, since finalizers and kernels point into it. */
void hold_own_library(void);
SEXP own_library_path(void);

/* Starts a command, with no shell, and gives its process id. Its output goes to the file `log`. */
SEXP start_process(SEXP command, SEXP log);
/* NULL while it runs; then whether it succeeded, which can be asked only once. */
SEXP process_result(SEXP process);
/* Ends a process that still runs, and its children. */
SEXP stop_process(SEXP process);

/* A handle that unloads the library when it is collected, or else the loader's message. */
SEXP open_library(SEXP path);
const void *library_symbol(SEXP library, const char *name);

#endif
