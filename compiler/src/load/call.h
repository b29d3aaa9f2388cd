/* The native side of calling a compiled closure. */
#ifndef TCCQ_CALL_ENTRY_H
#define TCCQ_CALL_ENTRY_H

#include "host/r_api.h"

/* Defines .tccq_call0 to .tccq_call8 (handle, arguments), .tccq_call_list (handle, a list) and
 * .tccq_call_external, as bare pointers, which R calls faster than registered routines. */
void define_entries(SEXP namespace);

/* For a call that passes on a missing argument: leaves it to the interpreter, and returns from the
 * compiled closure. `absent` says which formals were not supplied at all. */
SEXP interpret_call(SEXP handle, SEXP frame, SEXP absent);

#endif
