/* The source of every decision: a byte stream, or endless bytes that follow from a seed.
 * A stream that has run out answers 0, which always selects the simplest alternative. */
#ifndef FUZZ_CHOICES_H
#define FUZZ_CHOICES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Choices {
    const unsigned char *bytes; /* NULL when seeded */
    size_t left;
    unsigned short state[3];
} Choices;

Choices choices_from_bytes(const void *bytes, size_t count);
/* Each pair gives an unrelated stream, so kernel `index` of a run can be made on its own. */
Choices choices_from_seed(uint64_t seed, uint64_t index);

int choose(Choices *choices, int count); /* from 0 to count - 1 */
bool chance(Choices *choices, int percent);

#endif
