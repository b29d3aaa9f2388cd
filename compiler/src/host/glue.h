/* Small conversions between C and R, and calls of the package's own R functions. */
#ifndef TCCQ_GLUE_H
#define TCCQ_GLUE_H

#include "host/r_api.h"
#include "support/arena.h"

#include <stdbool.h>

SEXP package_namespace(void);

/* Calls an R function of this package on `count` values, which the caller protects. */
SEXP call_package(const char *name, int count, ...);

/* The element of a named list; R's NULL if there is none. */
SEXP list_field(SEXP list, const char *name);
bool list_flag(SEXP list, const char *name);
/* In the native encoding, for as long as the list lives; null unless the field holds a string. */
const char *list_text(SEXP list, const char *name);

/* A CHARSXP as UTF-8. Bytes that the locale cannot translate stay as they are. */
const char *utf8_text(Arena *arena, SEXP string);
SEXP utf8_string(const char *text); /* a CHARSXP; NA for a null pointer */
SEXP utf8_scalar(const char *text);
SEXP symbol_named(const char *utf8_name);

/* A keeper is a pairlist cell that protects whatever is put in it. */
SEXP new_keeper(void);
SEXP keep(SEXP keeper, SEXP object);

/* Gives an external pointer a keeper that lives as long as it does, but is left out when it is
 * serialised. `release` runs when the pointer is collected. */
SEXP attach_keeper(SEXP handle, R_CFinalizer_t release);

#endif
