/* Running one function on one input, and recording all that a caller could observe. */
#ifndef ORACLE_RUN_H
#define ORACLE_RUN_H

#include "contain.h"

/* In the order in which a difference is reported. */
typedef enum Part {
    PART_ARGUMENTS,
    PART_ERROR,
    PART_VALUE,
    PART_WARNINGS,
    PART_MESSAGES,
    PART_OUTPUT,
    PART_VISIBILITY,
    PART_RANDOM_STATE,
    PART_VARIABLES,
    PART_COUNT
} Part;

extern const char *const part_names[PART_COUNT];

typedef struct Outcome {
    SEXP parts; /* a list by Part, followed by the error's condition; the caller protects it */
    Incident incident;
    bool exhausted; /* memory or stack ran out, or the value is too large to compare */
} Outcome;

/* The state of R that runs share. */
typedef struct Bench {
    SEXP saved;     /* what bench_close() restores, and the connection that takes the output */
    SEXP home;      /* the kernel's environment */
    SEXP helpers;   /* named list of the functions there that the kernel uses */
    SEXP variables; /* named list of the data there that it uses, as first found */
    SEXP callback, holder;
    double most_elements; /* in a result that can be compared */
    int seed;             /* the last one set; `holder` starts with the state it gave */
} Bench;

typedef struct Trial {
    SEXP input;
    int seed;
    bool stop_at_warning; /* a handler ends the call at its first warning */
} Trial;

void bench_open(Bench *bench, SEXP kernel, const OracleOptions *options, SEXP holder);
/* Does not jump, and accepts a zeroed bench. */
bool bench_close(Bench *bench);
/* `function` gets its own copy of the input and of the kernel's free variables. */
Outcome run_trial(Bench *bench, SEXP function, Trial trial, double seconds);

SEXP part_of(Outcome outcome, Part part);
bool failed_with(Outcome outcome, const char *class_name);
/* Whether it ended by a value or an ordinary error, and so says what the kernel means. */
bool ran_to_end(Outcome outcome);
/* Whether the latest trial printed, drew numbers or could write a free variable. */
bool had_effects(const Bench *bench, Outcome outcome);

#endif
