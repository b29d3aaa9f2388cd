/* Sampling that consumes R's random stream exactly as sample() and rmultinom() do. */
#include "call.h"

#include <R_ext/Random.h>
#include <R_ext/Utils.h>
#include <math.h>

/* From Rmath.h, whose macros would rename much else in a shared translation unit. */
void Rf_rmultinom(int size, double *prob, int count, int *result);

/* R builds an index from 16 bits at a time, and starts over when it is too large. */
static inline int draw_offset(int n) {
    int bits = n == 1 ? 0 : 32 - __builtin_clz((unsigned)n - 1);
    unsigned mask = (1U << bits) - 1;
    for (;;) {
        unsigned offset = (unsigned)(unif_rand() * 65536);
        if (bits >= 16) offset = offset << 16 | (unsigned)(unif_rand() * 65536);
        offset &= mask;
        if (offset < (unsigned)n) return (int)offset;
    }
}

int tq_sample_one(int n) {
    return 1 + (R_sample_kind() == REJECTION ? draw_offset(n) : (int)R_unif_index(n));
}

/* Each draw leaves a hole in the pool, which the pool's last item fills. A small sample keeps a
 * log of those moves in place of the pool. */
enum { MOST_LOGGED_MOVES = 24 };

static int pool_item(const int *holes, const int *fillers, int moves, int position) {
    while (moves-- > 0)
        if (holes[moves] == position) return fillers[moves];
    return position;
}

int tq_sample(tq_call *call, int *positions, int size, int n, int replace) {
    if (replace) {
        for (int i = 0; i < size; i++) positions[i] = tq_sample_one(n);
    } else if (size <= MOST_LOGGED_MOVES) {
        int holes[MOST_LOGGED_MOVES], fillers[MOST_LOGGED_MOVES];
        for (int i = 0; i < size; i++) {
            holes[i] = tq_sample_one(n - i);
            positions[i] = pool_item(holes, fillers, i, holes[i]);
            fillers[i] = pool_item(holes, fillers, i, n - i);
        }
    } else {
        tq_ref *scratch = tq_alloc(call, TQ_INTEGER, n, 0);
        int *pool = scratch->data;
        for (int i = 0; i < n; i++) pool[i] = i + 1;
        for (int i = 0; i < size; i++) {
            int hole = tq_sample_one(n - i) - 1;
            positions[i] = pool[hole];
            pool[hole] = pool[n - i - 1];
        }
        TQ_RELEASE(call, scratch);
    }
    return 1;
}

/* Scales the weights to a total of 1. Gives how many are positive, or 0 if any is invalid. */
static int normalise_weights(double *shares, const double *weights, int n) {
    double total = 0;
    int positive = 0;
    for (int i = 0; i < n; i++) {
        if (!isfinite(weights[i]) || weights[i] < 0) return 0;
        positive += weights[i] > 0;
        total += weights[i];
    }
    for (int i = 0; i < n; i++) shares[i] = weights[i] / total;
    return isfinite(total) ? positive : 0;
}

/* R's own sort, because the order that it gives to ties decides the sample. */
static void sort_largest_first(double *shares, int *items, int n) {
    for (int i = 0; i < n; i++) items[i] = i + 1;
    Rf_revsort(shares, items, n);
}

static void draw_by_inversion(int *positions, int size, double *shares, int *items, int n) {
    sort_largest_first(shares, items, n);
    for (int i = 1; i < n; i++) shares[i] += shares[i - 1];
    for (int i = 0; i < size; i++) {
        double u = unif_rand();
        int first = 0;
        for (int left = n; left > 1; left -= left / 2)
            first += shares[first + left / 2 - 1] < u ? left / 2 : 0;
        positions[i] = items[first];
    }
}

static void draw_and_remove(int *positions, int size, double *shares, int *items, int n) {
    sort_largest_first(shares, items, n);
    double remaining = 1;
    for (int i = 0; i < size; i++, n--) {
        double target = remaining * unif_rand(), reached = shares[0];
        int chosen = 0;
        while (chosen < n - 1 && reached < target) reached += shares[++chosen];
        positions[i] = items[chosen];
        remaining -= shares[chosen];
        /* Likely items come first, so closing the gap from the front moves the fewest. */
        for (int j = chosen; j > 0; j--) shares[j] = shares[j - 1], items[j] = items[j - 1];
        shares++, items++;
    }
}

/* Walker's method: each underfull cell is topped up from one overfull cell, its alias. */
static void draw_by_alias(tq_call *call, int *positions, int size, double *fill, int *alias,
                          int n) {
    tq_ref *scratch = tq_alloc(call, TQ_INTEGER, n, 0);
    int *queue = scratch->data, underfull = 0, donor = n;
    for (int i = 0; i < n; i++) {
        fill[i] *= n;
        alias[i] = i;
        queue[fill[i] < 1 ? underfull++ : --donor] = i;
    }
    for (int next = 0; underfull > 0 && next < n - 1 && donor < n; next++) {
        int cell = queue[next], giver = queue[donor];
        alias[cell] = giver;
        fill[giver] += fill[cell] - 1;
        donor += fill[giver] < 1;
    }
    int rounding = R_sample_kind() == ROUNDING;
    for (int i = 0; i < size; i++) {
        int cell = rounding ? 0 : draw_offset(n);
        double u = rounding ? unif_rand() * n : cell + unif_rand();
        if (rounding) cell = (int)u;
        positions[i] = 1 + (u < fill[cell] + cell ? cell : alias[cell]);
    }
    TQ_RELEASE(call, scratch);
}

int tq_sample_weighted(tq_call *call, int *positions, int size, const double *weights, int n,
                       int replace) {
    tq_ref *share_buffer = tq_alloc(call, TQ_DOUBLE, n, 0);
    tq_ref *item_buffer = tq_alloc(call, TQ_INTEGER, n, 0);
    double *shares = share_buffer->data;
    int positive = normalise_weights(shares, weights, n);
    int valid = positive > 0 && (replace || size <= positive);
    if (valid && replace) {
        int sizeable = 0;
        for (int i = 0; i < n; i++) sizeable += n * shares[i] > 0.1;
        if (sizeable > 200)
            draw_by_alias(call, positions, size, shares, item_buffer->data, n);
        else
            draw_by_inversion(positions, size, shares, item_buffer->data, n);
    } else if (valid) {
        draw_and_remove(positions, size, shares, item_buffer->data, n);
    }
    TQ_RELEASE(call, share_buffer);
    TQ_RELEASE(call, item_buffer);
    return valid;
}

int tq_multinomial(int *counts, int times, int size, double *weights, int n) {
    if (!normalise_weights(weights, weights, n)) return 0;
    for (tq_int i = 0; i < times; i++) Rf_rmultinom(size, weights, n, counts + i * n);
    return 1;
}
