/* Finding values in a table, for match(), unique() and the set operations.
 *
 * Every value becomes a 64-bit key that equals another exactly when R would match the two. */
#include "run.h"

#include <stdint.h>
#include <string.h>

enum { MATCH_BY_SCAN = 256, MATCH_FIRST_BITS = 8, MATCH_CACHED_BITS = 13 };

typedef uint64_t (*MatchKeyOf)(const void *values, tq_int offset);

static uint64_t match_key_of_integer(const void *values, tq_int offset) {
    return (uint32_t)((const int *)values)[offset];
}

/* Both zeros match, and so do all NAs, and all other NaNs. */
static uint64_t match_key_of_double(const void *values, tq_int offset) {
    double x = ((const double *)values)[offset] + 0.0;
    if (TQ_RARELY(__builtin_isnan(x))) return UINT64_MAX - (uint64_t)tq_is_na_real(x);
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static uint64_t match_key_of_string(const void *values, tq_int offset) {
    return (uintptr_t)((const tq_string *)values)[offset];
}

/* Open addressing. A slot holds a position in the table, or 0. */
typedef struct MatchSlots {
    tq_ref *positions;
    int bits;
} MatchSlots;

static MatchSlots match_slots_new(tq_call *call, int bits) {
    MatchSlots slots = {tq_alloc(call, TQ_INTEGER, 1LL << bits, 0), bits};
    memset(slots.positions->data, 0, sizeof(int) << bits);
    return slots;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static inline int *match_slot(MatchSlots slots, MatchKeyOf key_of, const void *table,
                              uint64_t key) {
    int *positions = slots.positions->data;
    uint64_t mask = (1ULL << slots.bits) - 1;
    uint64_t slot = (key ^ key >> 32) * 0x9e3779b97f4a7c15ULL >> (64 - slots.bits);
    while (positions[slot] && key_of(table, positions[slot] - 1) != key) slot = (slot + 1) & mask;
    return positions + slot;
}

/* Inlined, so that `key_of` is too. A table with few distinct values keeps to a few slots. */
__attribute__((always_inline)) static inline void match_keys(tq_call *call, MatchKeyOf key_of,
                                                             int *found, const void *x,
                                                             tq_int count, const void *table,
                                                             tq_int size) {
    if (count <= 2 || count * size <= MATCH_BY_SCAN) {
        for (tq_int i = 0; i < count; i++) {
            uint64_t key = key_of(x, i);
            tq_int k = 0;
            while (k < size && key_of(table, k) != key) k++;
            found[i] = k < size ? (int)k + 1 : 0;
        }
        return;
    }
    int with_itself = x == table && count == size;
    MatchSlots slots = match_slots_new(call, MATCH_FIRST_BITS);
    tq_int distinct = 0;
    for (tq_int k = 0; k < size; k++) {
        int *slot = match_slot(slots, key_of, table, key_of(table, k));
        distinct += !*slot;
        if (!*slot) *slot = (int)k + 1;
        if (with_itself) found[k] = *slot;
        /* While they fit in the cache, sparse slots are cheaper than collisions. */
        if (distinct * (slots.bits < MATCH_CACHED_BITS ? 16 : 2) <= 1LL << slots.bits) continue;

        int bits = slots.bits + 1;
        while (bits < slots.bits + 4 && 1LL << bits < 2 * size) bits++;
        MatchSlots larger = match_slots_new(call, bits);
        const int *old = slots.positions->data;
        for (tq_int s = 0; s < 1LL << slots.bits; s++)
            if (old[s]) *match_slot(larger, key_of, table, key_of(table, old[s] - 1)) = old[s];
        TQ_RELEASE(call, slots.positions);
        slots = larger;
    }
    if (!with_itself)
        for (tq_int i = 0; i < count; i++)
            found[i] = *match_slot(slots, key_of, table, key_of(x, i));
    TQ_RELEASE(call, slots.positions);
}

void tq_match_integers(tq_call *call, int *found, const int *x, tq_int count, const int *table,
                       tq_int size) {
    match_keys(call, match_key_of_integer, found, x, count, table, size);
}

void tq_match_doubles(tq_call *call, int *found, const double *x, tq_int count, const double *table,
                      tq_int size) {
    match_keys(call, match_key_of_double, found, x, count, table, size);
}

static int match_has_encoding(const tq_string *strings, tq_int count) {
    for (tq_int i = 0; i < count; i++)
        if (Rf_getCharCE(strings[i]) != CE_NATIVE) return 1;
    return 0;
}

/* R keeps one copy of each string per encoding, so unmarked strings match by address. */
int tq_match_strings(tq_call *call, int *found, const tq_string *x, int count,
                     const tq_string *table, int size) {
    if (match_has_encoding(table, size) || (x != table && match_has_encoding(x, count))) return 0;
    match_keys(call, match_key_of_string, found, x, count, table, size);
    return 1;
}
