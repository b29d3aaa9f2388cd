/* What the compiler can tell about a function, or about itself, as R values. */
#ifndef TCCQ_REPORT_H
#define TCCQ_REPORT_H

#include "host/r_api.h"

/* These compile for the signature of `handle`'s latest variant, or ahead of any call if it is
 * R's NULL. */
SEXP report_ir(SEXP spec, SEXP handle);
SEXP report_remarks(SEXP spec, SEXP handle);

SEXP report_findings(SEXP spec, SEXP with_notes);
SEXP report_builtins(void);
SEXP report_optimisations(void);

#endif
