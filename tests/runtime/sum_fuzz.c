/* Differential fuzzing of tq_vx against x87: `sum_fuzz ROUNDS SEED`.
 * After every addition, a lane without doubt must hold exactly the long double sum. Prints, per
 * kind of data, the share of sums that ended in doubt. */
#include "runtime/lanes.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_SUM = 64 };

static int below(int limit) {
    return (int)(lrand48() % limit);
}
static double either_sign(double x) {
    return below(2) ? x : -x;
}
static double uniform(void) {
    return drand48() + drand48() * 0x1p-48;
}

/* Each gives the next term, knowing the exact sum so far. */
static double positive(long double sum) {
    return (void)sum, uniform();
}
static double centred(long double sum) {
    return (void)sum, uniform() - uniform();
}
static double squares(long double sum) {
    return pow(centred(sum), 2);
}
static double counts(long double sum) {
    return (void)sum, below(9) - 4;
}
static double sparse(long double sum) {
    return below(8) ? either_sign(0) : centred(sum);
}
static double tails(long double sum) {
    return exp(-200 * squares(sum));
}
static double prices(long double sum) {
    return (void)sum, below(1000) / 100.0;
}
static double decimals(long double sum) {
    return counts(sum) / 10;
}
static double few_bits(int exponent) {
    return ldexp(either_sign(1 + either_sign(ldexp(below(2), -below(53)))), exponent);
}
static double ties(long double sum) {
    return sum == 0 || below(8) == 0 ? few_bits(below(4)) : few_bits(ilogbl(sum) - 50 - below(18));
}
static double edges(long double sum) {
    if (sum == 0 || below(2)) return ties(sum);
    return (double)(ldexpl(sum < 0 ? -1 : 1, ilogbl(sum) + below(3) - 1) - sum);
}
static double cancelling(long double sum) {
    if (below(3) == 0) return (double)(-sum * (1 + few_bits(-below(70))));
    return below(2) ? ties(sum) : few_bits(-below(130));
}
static double scattered(long double sum) {
    return ldexp(centred(sum), below(140) - 70);
}
static double tiny(long double sum) {
    return ldexp(centred(sum), below(100) - 1075);
}
static double huge(long double sum) {
    return below(4) ? ldexp(centred(sum), 1024 - below(70)) : either_sign(DBL_MAX);
}
static double special(long double sum) {
    const double values[] = {-0.0, -0.0, -0.0, 0, 1, DBL_MIN, 0x1p-1074, INFINITY, NAN, TQ_NA_REAL};
    return (void)sum, below(4) ? -0.0 : either_sign(values[below(10)]);
}

#define KIND(name)                                                                                 \
    { #name, name }
static const struct {
    const char *name;
    double (*next)(long double sum);
} kinds[] = {KIND(positive),   KIND(centred),   KIND(squares),  KIND(counts), KIND(sparse),
             KIND(tails),      KIND(prices),    KIND(decimals), KIND(ties),   KIND(edges),
             KIND(cancelling), KIND(scattered), KIND(tiny),     KIND(huge),   KIND(special)};

static int same(long double a, long double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* Gives the number of lanes in doubt. */
static int compare_sums(const char *name, double (*next)(long double)) {
    long double exact[TQ_LANES];
    tq_vd terms = {0};
    for (int lane = 0; lane < TQ_LANES; lane++) exact[lane] = terms[lane] = next(0);
    tq_vx sum = tq_vx_from_vd(terms);
    for (int left = 1 + below(LONGEST_SUM); left > 0; left--) {
        tq_vi adds = {0};
        for (int lane = 0; lane < TQ_LANES; lane++) {
            terms[lane] = next(exact[lane]);
            adds[lane] = below(16) ? -1 : 0;
            if (adds[lane]) exact[lane] += terms[lane];
        }
        sum = tq_vx_select(adds, tq_vx_add(sum, terms), sum);
        for (int lane = 0; lane < TQ_LANES; lane++) {
            if (tq_vx_doubt(sum)[lane] || (same(tq_vx_lane(sum, lane), exact[lane]) &&
                                           same(tq_vx_round(sum)[lane], (double)exact[lane])))
                continue;
            fprintf(stderr, "%s: %La, not %La, after adding %a\n", name, tq_vx_lane(sum, lane),
                    exact[lane], terms[lane]);
            exit(1);
        }
    }
    return __builtin_popcount(tq_mask_bits(tq_vx_doubt(sum)));
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    long rounds = atol(argv[1]);
    srand48(atol(argv[2]));
    printf("lanes %d\n", TQ_LANES);
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        double doubts = 0;
        for (long round = 0; round < rounds; round++)
            doubts += compare_sums(kinds[kind].name, kinds[kind].next);
        printf("%s %g\n", kinds[kind].name, doubts / (double)rounds / TQ_LANES);
    }
    return 0;
}
