/* The custom mutator that afl-fuzz loads. It must be built without instrumentation. */
#include "generate/mutate.h"

#include <stdlib.h>
#include <string.h>

typedef struct Mutator {
    Choices choices;
    Arena arena; /* holds the last mutant, which afl-fuzz reads after the call */
} Mutator;

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    Mutator *mutator = calloc(1, sizeof *mutator);
    if (mutator) mutator->choices = choices_from_seed(seed, 0);
    return mutator;
}

/* Runs are slow by AFL++'s standards, so its usual hundreds per entry would starve the queue. */
unsigned afl_custom_fuzz_count(void *data, const char *bytes, size_t size) {
    enum { MUTANTS_PER_VISIT = 24 };
    (void)data, (void)bytes, (void)size;
    return MUTANTS_PER_VISIT;
}

size_t afl_custom_fuzz(void *data, const char *bytes, size_t size, const char **mutant,
                       const char *other, size_t other_size, size_t most) {
    Mutator *mutator = data;
    Arena *arena = &mutator->arena;
    arena_free(arena);
    *mutant = mutate_source(arena, &mutator->choices, arena_format(arena, "%.*s", (int)size, bytes),
                            other ? arena_format(arena, "%.*s", (int)other_size, other) : "");
    return strnlen(*mutant, most);
}

void afl_custom_deinit(void *data) {
    Mutator *mutator = data;
    arena_free(&mutator->arena);
    free(mutator);
}
