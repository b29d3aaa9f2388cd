/* Calling a small R function from C, with no long jump. */
#ifndef FUZZ_R_TRY_H
#define FUZZ_R_TRY_H

#include "oracle.h"

/* `code` is a string literal. The value is unprotected, or NULL with oracle_problem() set. */
SEXP r_try(const char *code, SEXP argument);

#endif
