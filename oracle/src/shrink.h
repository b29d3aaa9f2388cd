/* Making a failing input small and plain. */
#ifndef ORACLE_SHRINK_H
#define ORACLE_SHRINK_H

#include "support.h"

typedef bool StillFails(SEXP input, void *data);

/* Gives the smallest input found in at most `steps` tests for which `still_fails` held last. */
SEXP shrink_input(SEXP input, int steps, StillFails *still_fails, void *data);

#endif
