/* Compiles a function into C that needs only src/standalone and the runtime. */
#ifndef TCCQ_EXPORT_H
#define TCCQ_EXPORT_H

#include "host/r_api.h"

/* Gives a list of
 *   kernels    C for each variant, whose names all start with `prefix`
 *   tables     C that defines <prefix>_variants, an array of StandaloneVariant
 *   sources    what Standalone.context_code must rebuild
 *   uses_lanes, may_be_invisible, and formals as from describe_formals() */
SEXP export_function(SEXP spec, SEXP prefix);

/* Each string as a C string literal. */
SEXP c_string(SEXP strings);

#endif
