/* Comparing an outcome with R's and with its witnesses', and saying how they differ. */
#ifndef ORACLE_COMPARE_H
#define ORACLE_COMPARE_H

#include "run.h"

enum { MAX_WITNESSES = 24 };

/* R's own outcome comes first. */
typedef struct Allowed {
    Outcome outcomes[MAX_WITNESSES];
    int count;
    SEXP holder;  /* keeps the witnesses' outcomes alive */
    bool loosely; /* numbers may lie within a multiple of the witnesses' spread */
} Allowed;

/* The first part that no allowed outcome accounts for, or PART_COUNT. */
Part differing_part(const Allowed *allowed, Outcome actual);
/* Fills in the finding's part, signature and both descriptions; its engine is set already. */
void describe_difference(OracleFinding *finding, Part part, const Allowed *allowed, Outcome actual);
/* Sets part and signature. Digits and quoted text in `kind` do not reach the signature. */
void sign_finding(OracleFinding *finding, const char *part, const char *kind);
void print_side_by_side(FILE *file, const char *engine, Trial trial, Outcome expected,
                        Outcome actual);

#endif
