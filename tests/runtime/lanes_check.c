/* Compares each operation of lanes.h with its scalar meaning. Arrays end at an unreadable page,
 * so a masked-off lane that touches memory crashes. */
#include "runtime/lanes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROUNDS = 20000, COUNT = 64 };

#define EXPECT(condition)                                                                          \
    for (int i = 0; i < TQ_LANES; i++)                                                             \
        if (!(condition)) fail(#condition, __LINE__)

static void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(1);
}

static int is_na(double x) {
    unsigned long long bits;
    memcpy(&bits, &x, sizeof bits);
    return x != x && (unsigned)bits == 1954;
}
static int same(double a, double b) {
    return a != a ? b != b && is_na(a) == is_na(b) : a == b && !signbit(a) == !signbit(b);
}
static int near(double a, double b) {
    return same(a, b) || (isnormal(b) ? fabs(a / b - 1) < 0x1p-49 : b && fabs(a - b) < 0x1p-1070);
}

static tq_vd some_doubles(void) {
    const double edges[] = {0, 0.5, 1, 1.5, 2, 2.5, 3, 0x1p52, 0x1p52 - 0.5, 1e300, INFINITY, NAN};
    tq_vd v = {0};
    for (int i = 0; i < TQ_LANES; i++) {
        v[i] = lrand48() % 2 ? edges[lrand48() % 12] : ldexp(drand48(), lrand48() % 64 - 10);
        v[i] = lrand48() % 30 == 0 ? TQ_NA_REAL : lrand48() % 2 ? v[i] : -v[i];
    }
    return v;
}
static tq_vi some_integers(tq_int least, tq_int count) {
    tq_vi v = {0};
    for (int i = 0; i < TQ_LANES; i++) v[i] = least + (lrand48() << 31 | lrand48()) % count;
    return v;
}

static void check_arithmetic(tq_vi mask) {
    tq_vd a = some_doubles(), b = some_doubles();
    tq_vi wide = some_integers(-(1LL << 53), 1LL << 54) >> lrand48() % 54;
    tq_vi j = some_integers(TQ_NA, 1LL << 32), k = some_integers(TQ_NA, 1LL << 32);
    EXPECT(same(tq_vd_splat(a[0])[i], a[0]) && tq_vi_splat(j[0])[i] == j[0]);
    EXPECT(tq_vi_reverse(tq_vi_iota())[i] == TQ_LANES - 1 - i);
    EXPECT(same(tq_vd_reverse(a)[i], a[TQ_LANES - 1 - i]));
    EXPECT(same(tq_vd_select(mask, a, b)[i], mask[i] ? a[i] : b[i]));
    EXPECT((tq_int)(tq_mask_bits(mask) >> i & 1) == -mask[i] && (tq_any(mask) || !mask[i]));
    EXPECT(!tq_any(mask & ~mask));
    EXPECT(same(tq_vd_sqrt(a)[i], sqrt(a[i])) && same(tq_vd_abs(a)[i], fabs(a[i])));
    EXPECT(same(tq_vd_floor(a)[i], floor(a[i])) && same(tq_vd_ceiling(a)[i], ceil(a[i])));
    EXPECT(same(tq_vd_trunc(a)[i], trunc(a[i])) && same(tq_vd_rint(a)[i], rint(a[i])));
    EXPECT(same(tq_vd_from_vi(wide)[i], (double)wide[i]));
    EXPECT(!(fabs(a[i]) < 0x1p53) || tq_vi_from_vd(a)[i] == (tq_int)a[i]);
    EXPECT(tq_vi_multiply_narrow(j, k)[i] == j[i] * k[i]);
    int packed[TQ_LANES], next = 0;
    tq_int count = tq_compress_positions(packed, j, mask);
    EXPECT(!mask[i] || packed[next++] == j[i]);
    EXPECT(count == next);
}

/* The rules of R's `^`. */
static double power_in_r(double x, double y) {
    if (x == 1 || y == 0) return 1;
    if (x != x || y != y) return x + y;
    if (x == 0) return y > 0 ? 0 : INFINITY;
    if ((x < 0 && isinf(y)) || (x == -INFINITY && y != floor(y))) return NAN;
    return x == -INFINITY && y < 0 ? 0 : pow(x, y);
}

static void check_fast_maths(void) {
    tq_vd a = some_doubles(), b = some_doubles(), result;
#define CHECK_FAST(name)                                                                           \
    result = tq_vd_fast_##name(a);                                                                 \
    EXPECT(near(result[i], a[i] != a[i] ? a[i] : name(a[i])))
    CHECK_FAST(sin);
    CHECK_FAST(cos);
    CHECK_FAST(tan);
    CHECK_FAST(exp);
    CHECK_FAST(expm1);
    CHECK_FAST(log);
    CHECK_FAST(log1p);
    CHECK_FAST(log2);
    CHECK_FAST(log10);
    CHECK_FAST(tanh);
    CHECK_FAST(sinh);
    CHECK_FAST(cosh);
    CHECK_FAST(atan);
    CHECK_FAST(asin);
    CHECK_FAST(acos);
    TQ_FOR_LANES if (isnan(a[lane]) && isnan(b[lane])) b[lane] = a[lane]; /* or either may win */
    result = tq_vd_fast_pow(a, b);
    EXPECT(near(result[i], power_in_r(a[i], b[i])));
    result = tq_vd_fast_atan2(a, b);
    EXPECT(near(result[i], atan2(a[i], b[i])));
}

#define DEFINE_MEMORY_CHECK(name, element, vector, least, range)                                   \
    static void check_##name(void *page_end, tq_vi mask) {                                         \
        element *x = (element *)page_end - COUNT, model[COUNT];                                    \
        for (int i = 0; i < COUNT; i++) x[i] = model[i] = (element)(least + lrand48() % range);    \
        vector v = __builtin_convertvector(some_integers(least, range), vector);                   \
        tq_vi at = some_integers(0, COUNT), wild = tq_vi_select(mask, at, at + COUNT);             \
        tq_int last = COUNT - 1 - lrand48() % TQ_LANES, stride = lrand48() % 7 - 3;                \
        tq_vi inside = mask & (tq_vi)(tq_vi_iota() + last < COUNT);                                \
        EXPECT(tq_load_##name(x + COUNT - TQ_LANES)[i] == x[COUNT - TQ_LANES + i]);                \
        EXPECT(tq_load_masked_##name(x + last, inside)[i] == (inside[i] ? x[last + i] : 0));       \
        EXPECT(tq_load_strided_##name(x + 30, stride)[i] == x[30 + i * stride]);                   \
        EXPECT(tq_gather_##name(x, at)[i] == x[at[i]]);                                            \
        EXPECT(tq_gather_masked_##name(x, wild, mask)[i] == (mask[i] ? x[at[i]] : 0));             \
        tq_store_##name(x + 1, v);                                                                 \
        tq_store_strided_##name(x + 30, stride, v);                                                \
        tq_store_masked_##name(x + last, v, inside);                                               \
        tq_scatter_masked_##name(x, wild, v, mask);                                                \
        TQ_FOR_LANES model[1 + lane] = (element)v[lane];                                           \
        TQ_FOR_LANES model[30 + lane * stride] = (element)v[lane];                                 \
        TQ_FOR_LANES if (inside[lane]) model[last + lane] = (element)v[lane];                      \
        TQ_FOR_LANES if (mask[lane]) model[at[lane]] = (element)v[lane];                           \
        for (int place = 0; place < COUNT; place++) EXPECT(x[place] == model[place]);              \
    }
DEFINE_MEMORY_CHECK(double, double, tq_vd, -1000, 2000)
DEFINE_MEMORY_CHECK(int, int, tq_vi, TQ_NA, (1LL << 32))
DEFINE_MEMORY_CHECK(raw, unsigned char, tq_vi, 0, 256)

int main(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mprotect(pages, page, PROT_READ | PROT_WRITE) != 0) return 2;
    for (int round = 0; round < ROUNDS; round++) {
        tq_vi mask = some_integers(-1, 2);
        check_arithmetic(mask);
        check_fast_maths();
        check_double(pages + page, mask);
        check_int(pages + page, mask);
        check_raw(pages + page, mask);
    }
    printf("lanes %d\nlibmvec %d\n", TQ_LANES, tq_libmvec_sin ? 1 : 0);
    return 0;
}
