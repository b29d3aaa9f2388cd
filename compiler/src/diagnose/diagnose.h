/* The checker's interface: a function goes in, findings come out. Nothing is run in R. */
#ifndef TCCQ_DIAGNOSE_H
#define TCCQ_DIAGNOSE_H

#include "tccq.h"

typedef struct Finding {
    Position position;
    const char *rule, *severity, *message, *fix;
    const char *example; /* R code for a list of arguments that shows it; may be NULL */
} Finding;

typedef LIST_OF(Finding) Findings;

Findings tccq_diagnose(Arena *arena, Host *host, const Ast *function, HostObject environment,
                       bool with_notes);

#endif
