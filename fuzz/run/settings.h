/* The command line of tccq-fuzz, and its commands. Each gives the exit status. */
#ifndef FUZZ_SETTINGS_H
#define FUZZ_SETTINGS_H

#include "generate/kernel.h"
#include "run/files.h"

typedef struct Settings {
    long seed, first, kernels; /* kernels is 0 when not given */
    long seconds, reduce_seconds;
    Size nodes;
    long draws, most_findings;
    long jobs, shard, shards; /* shard counts from 0 */
    bool explain, check;
    const char *backend, *compiler, *out, *json, *bytes, *mutate, *harnesses;
    LIST_OF(const Policy *) policies;
    Paths files;
} Settings;

/* Case `index` of the seeded stream; the policies take turns. */
Generated seeded_case(Arena *arena, const Settings *settings, long index, const Policy **policy);

int run_differ(const Settings *settings);
int run_sweep(const Settings *settings);
int run_campaign(const Settings *settings);

#endif
