/* Stable sorting, for order(), sort() and rank().
 *
 * Every key becomes an unsigned number with the same order. One pass spreads the items over buckets
 * that divide the range between the least and the greatest key, and each bucket is then sorted in
 * the same way. A pass settles at least four bits, so no input is quadratic. */
#include "kernel.h"

#include <stdint.h>
#include <string.h>

enum { SORT_BY_INSERTION = 24, SORT_MAX_BITS = 11, SORT_ON_STACK = 128 };

typedef struct SortItem {
    uint64_t key;
    union {
        double value;
        int position;
    };
} SortItem;

static void sort_by_insertion(SortItem *items, tq_int count) {
    for (tq_int i = 1; i < count; i++) {
        SortItem item = items[i];
        tq_int j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--) items[j] = items[j - 1];
        items[j] = item;
    }
}

static int bit_width(uint64_t x) {
    return 64 - __builtin_clzll(x);
}

static void sort_items(SortItem *items, SortItem *spare, tq_int count) {
    if (count <= SORT_BY_INSERTION) {
        sort_by_insertion(items, count);
        return;
    }
    uint64_t least = items[0].key, greatest = least;
    int descends = 0;
    for (tq_int i = 1; i < count; i++) {
        uint64_t key = items[i].key;
        descends |= key < greatest;
        least = key < least ? key : least;
        greatest = key > greatest ? key : greatest;
    }
    if (!descends) return;

    int bits = bit_width((uint64_t)count) + 1;
    if (bits > SORT_MAX_BITS) bits = SORT_MAX_BITS;
    int width = bit_width(greatest - least), shift = width > bits ? width - bits : 0;
    tq_int buckets = (tq_int)((greatest - least) >> shift) + 1;
    int next[(1 << SORT_MAX_BITS) + 1];
    memset(next, 0, sizeof *next * (size_t)(buckets + 1));
    for (tq_int i = 0; i < count; i++) next[((items[i].key - least) >> shift) + 1]++;
    for (tq_int b = 1; b < buckets; b++) next[b] += next[b - 1];
    for (tq_int i = 0; i < count; i++) spare[next[(items[i].key - least) >> shift]++] = items[i];
    memcpy(items, spare, sizeof *items * (size_t)count);
    if (shift == 0) return;

    /* Each run of small buckets is nearly sorted, and is finished by one insertion sort. */
    tq_int unsorted = 0, start = 0;
    for (tq_int b = 0; b < buckets; start = next[b++]) {
        if (next[b] - start <= SORT_BY_INSERTION) continue;
        sort_by_insertion(items + unsorted, start - unsorted);
        sort_items(items + start, spare, next[b] - start);
        unsorted = next[b];
    }
    sort_by_insertion(items + unsorted, count - unsorted);
}

/* Room for the items and as many spare ones. */
typedef struct SortSpace {
    SortItem *items, *spare;
    tq_ref *held[2];
    SortItem small[2 * SORT_ON_STACK];
} SortSpace;

static void sort_space_open(tq_call *call, SortSpace *space, tq_int count) {
    _Static_assert(sizeof(SortItem) == sizeof(tq_complex), "items live in complex buffers");
    int small = count <= SORT_ON_STACK;
    for (int i = 0; i < 2; i++) space->held[i] = small ? 0 : tq_alloc(call, TQ_COMPLEX, count, 0);
    space->items = small ? space->small : space->held[0]->data;
    space->spare = small ? space->small + SORT_ON_STACK : space->held[1]->data;
}

static void sort_space_close(tq_call *call, SortSpace *space) {
    for (int i = 0; i < 2; i++) TQ_RELEASE(call, space->held[i]);
}

/* Both zeros get one key. No number's key is 0 or UINT64_MAX, which are left for missing values. */
static uint64_t sort_key_of_double(double x, tq_int decreasing) {
    uint64_t bits;
    x += 0.0;
    memcpy(&bits, &x, sizeof bits);
    bits ^= (0 - (bits >> 63)) | 1ULL << 63;
    return decreasing ? ~bits : bits;
}

void tq_sort_doubles(tq_call *call, double *values, tq_int count, tq_int decreasing) {
    SortSpace space;
    sort_space_open(call, &space, count);
    for (tq_int i = 0; i < count; i++)
        space.items[i] = (SortItem){sort_key_of_double(values[i], decreasing), .value = values[i]};
    sort_items(space.items, space.spare, count);
    for (tq_int i = 0; i < count; i++) values[i] = space.items[i].value;
    sort_space_close(call, &space);
}

/* One of `doubles` and `integers` holds the keys. */
static void order_positions(tq_call *call, int *positions, tq_int count, const double *doubles,
                            const int *integers, tq_int decreasing, tq_int na_last) {
    SortSpace space;
    sort_space_open(call, &space, count);
    for (tq_int i = 0; i < count; i++) {
        int offset = positions[i] - 1;
        uint64_t key = na_last ? UINT64_MAX : 0;
        if (doubles) {
            if (!__builtin_isnan(doubles[offset]))
                key = sort_key_of_double(doubles[offset], decreasing);
        } else if (integers && integers[offset] != TQ_NA) {
            key = (uint64_t)((decreasing ? -integers[offset] : integers[offset]) - TQ_NA);
        }
        space.items[i] = (SortItem){key, .position = positions[i]};
    }
    sort_items(space.items, space.spare, count);
    for (tq_int i = 0; i < count; i++) positions[i] = space.items[i].position;
    sort_space_close(call, &space);
}

void tq_order_doubles(tq_call *call, int *positions, tq_int count, const double *keys,
                      tq_int decreasing, tq_int na_last) {
    order_positions(call, positions, count, keys, 0, decreasing, na_last);
}

/* For keys from a narrow range, such as group numbers. Gives 0 for others, and for NA. */
static int order_by_counting(tq_call *call, int *positions, tq_int count, const int *keys,
                             tq_int decreasing) {
    int least = (int)TQ_INT_MAX, greatest = (int)TQ_NA;
    for (tq_int i = 0; i < count; i++) {
        int key = keys[positions[i] - 1];
        least = key < least ? key : least;
        greatest = key > greatest ? key : greatest;
    }
    if (least == TQ_NA || (tq_int)greatest - least >= 1 << SORT_MAX_BITS) return 0;
    int next[1 << SORT_MAX_BITS] = {0}, start = 0;
    for (tq_int i = 0; i < count; i++) next[keys[positions[i] - 1] - least]++;
    for (int k = 0; k <= greatest - least; k++) {
        int *bucket = &next[decreasing ? greatest - least - k : k], size = *bucket;
        *bucket = start;
        start += size;
    }
    tq_ref *copy = tq_alloc(call, TQ_INTEGER, count, 0);
    const int *given = memcpy(copy->data, positions, sizeof *positions * (size_t)count);
    for (tq_int i = 0; i < count; i++) positions[next[keys[given[i] - 1] - least]++] = given[i];
    TQ_RELEASE(call, copy);
    return 1;
}

void tq_order_integers(tq_call *call, int *positions, tq_int count, const int *keys,
                       tq_int decreasing, tq_int na_last) {
    if (count > SORT_ON_STACK && order_by_counting(call, positions, count, keys, decreasing))
        return;
    order_positions(call, positions, count, 0, keys, decreasing, na_last);
}
