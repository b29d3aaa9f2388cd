/* What a run has done, in memory that its processes share, so that a crash loses no count. */
#ifndef FUZZ_TALLY_H
#define FUZZ_TALLY_H

#include "oracle.h"

#include <jansson.h>

enum { MOST_LABELS = 2048, LABEL_BYTES = 120 };

typedef struct Label {
    char text[LABEL_BYTES];
    _Atomic long count;
} Label;

typedef struct Histogram {
    Label labels[MOST_LABELS]; /* a hash table; when it is full, new labels go uncounted */
} Histogram;

typedef struct Tally {
    _Atomic long next; /* the index of the case being run */
    _Atomic long raw_findings;
    _Atomic long kernels, invalid, compiled, nodes;
    _Atomic long compared, failed_alike, excused, rejected, replayed, refused, timed_out, differed;
    Histogram functions;     /* by name: kernels calling it that ran natively to a value */
    Histogram optimisations; /* by topic: compared kernels in which it was applied */
    Histogram policies, refusals, replays;
} Tally;

/* Backed by that file, or with NULL shared only with forked children. */
Tally *tally_open(const char *path);
void histogram_add(Histogram *histogram, const char *label);

json_t *tally_json(const Tally *tally);
/* For people: coverage of builtins and optimisations, and the commonest refusals and replays. */
void tally_print(const json_t *report);

#endif
