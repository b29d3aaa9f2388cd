/* A trial: one run of the IR on a small input, to see which marks it meets.
 *
 * Whatever R or a C library would compute is *unknown*. An unknown value takes no part in a
 * finding; an unknown check passes, and an unknown branch goes either way. */
#ifndef TCCQ_TRIAL_H
#define TCCQ_TRIAL_H

#include "diagnose/diagnosis.h"

enum { PERIOD = 8 };

/* An argument, or a buffer that the run has made. */
typedef struct Object {
    tq_type element;
    int rank;
    int64_t length, extents[MOST_RANK];
    const double *pattern; /* of an argument: its elements, repeated after PERIOD */
    struct Datum *items;   /* of a buffer; NULL when it is too long to follow */
} Object;

typedef struct Datum {
    union {
        int64_t integer;
        double real;
        Object *object;
    };
    unsigned origins;
} Datum;

typedef struct Trial {
    Diagnosis *diagnosis;
    Object *arguments; /* per formal; without a pattern if it is unknown */
    long steps;        /* that are left */
    bool patient;      /* runs long loops in full */
    unsigned coin;
    bool has_drawn;

    /* When a run ends at a size that breaks its declaration: */
    Object *misfit;
    int misfit_axis;
    int64_t wanted;

    Datum *values, *variables, *pool;
    bool *decides;
    double *gaps;
    int pool_used;
    int unsure;      /* how many unknown branches are open */
    bool progressed; /* some test has come closer to changing its answer */
    const Node *leaving;
} Trial;

/* trial.c */
Trial *new_trial(Diagnosis *diagnosis);
/* Leaves what it saw in each site's `now`. */
void run_trial(Trial *trial);
Datum datum_of(const Trial *trial, const Node *node);

/* compute.c: the value of a node that has no regions and no effect. */
Datum compute(Trial *trial, const Node *node);
Datum new_buffer(Trial *trial, int64_t length);
double as_double(const Trial *trial, const Node *node);

#endif
