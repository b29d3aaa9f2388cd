/* A first look over a function and its helpers, before any argument is known. */
#ifndef TCCQ_SURVEY_H
#define TCCQ_SURVEY_H

#include "host/host.h"

typedef struct Survey {
    bool all_declared;
    bool tests_missing;   /* missing() is called somewhere */
    bool absence_matters; /* that, or match.arg() */
} Survey;

/* Also looks up every function that is called, so that a pinning compilation binds them all. */
Survey survey_kernel(Compilation *compilation);

/* What R needs to pass arguments: list(declared, tests_missing, absence_matters). */
SEXP describe_formals(const Survey *survey, const Module *module);

#endif
