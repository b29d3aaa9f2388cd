/* Turns bytes into bounded decisions. */
#include "generate/choices.h"

#include <stdlib.h>

Choices choices_from_bytes(const void *bytes, size_t count) {
    return (Choices){.bytes = bytes, .left = count};
}

Choices choices_from_seed(uint64_t seed, uint64_t index) {
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    uint64_t mixed = (seed + 1) * odd;
    mixed = ((mixed ^ mixed >> 29) + index) * odd;
    mixed = (mixed ^ mixed >> 32) * odd;
    return (Choices){.state = {(uint16_t)(mixed >> 16), (uint16_t)(mixed >> 32), mixed >> 48}};
}

static unsigned next_byte(Choices *choices) {
    if (!choices->bytes) return (unsigned)(nrand48(choices->state) >> 23);
    if (!choices->left) return 0;
    choices->left--;
    return *choices->bytes++;
}

int choose(Choices *choices, int count) {
    uint64_t value = 0;
    /* Read a few more bits than needed, so that the remainder is close to uniform. */
    for (uint64_t range = 1; count > 1 && range < 16 * (uint64_t)count; range <<= 8)
        value = value << 8 | next_byte(choices);
    return count > 1 ? (int)(value % (uint64_t)count) : 0;
}

bool chance(Choices *choices, int percent) {
    return choose(choices, 100) >= 100 - percent;
}
