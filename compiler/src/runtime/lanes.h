/* Vectors of TQ_LANES doubles or integers for generated code, under gcc and clang.
 *
 * Generated code uses C's operators on them, and these functions for the rest. A mask is a tq_vi
 * of -1 and 0. Offsets and strides count elements. A masked-off lane touches no memory and reads
 * as 0. immintrin.h would double the time to compile a kernel, hence builtins and assembly. */
#ifndef TQ_LANES_H
#define TQ_LANES_H

#include "kernel.h"

#if defined(__AVX512F__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && defined(__AVX512BW__)
#define TQ_LANES 8
#define TQ_EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#elif defined(__AVX2__)
#define TQ_LANES 4
#define TQ_EACH_LANE(f) f(0), f(1), f(2), f(3)
#else
#define TQ_LANES 2
#define TQ_EACH_LANE(f) f(0), f(1)
#endif

typedef double tq_vd __attribute__((vector_size(8 * TQ_LANES)));
typedef tq_int tq_vi __attribute__((vector_size(8 * TQ_LANES)));
typedef unsigned long long tq_vu __attribute__((vector_size(8 * TQ_LANES)));
typedef int tq_v32 __attribute__((vector_size(4 * TQ_LANES)));
typedef unsigned char tq_v8 __attribute__((vector_size(TQ_LANES)));

#define TQ_INLINE static inline __attribute__((always_inline, unused))
#define TQ_FOR_LANES _Pragma("GCC unroll 8") for (int lane = 0; lane < TQ_LANES; lane++)
#define TQ_UNUSED __attribute__((unused))
#define TQ_SIGN_BIT (-0x7fffffffffffffffLL - 1)
#define TQ_EXPONENT_BITS 0x7ff0000000000000LL

/* The result of one instruction on registers. */
#define TQ_ASM1(type, text, a)                                                                     \
    __extension__({                                                                                \
        type tq_result;                                                                            \
        __asm__(text : "=v"(tq_result) : "v"(a));                                                  \
        tq_result;                                                                                 \
    })
#define TQ_ASM2(type, text, a, b)                                                                  \
    __extension__({                                                                                \
        type tq_result;                                                                            \
        __asm__(text : "=v"(tq_result) : "v"(a), "v"(b));                                          \
        tq_result;                                                                                 \
    })

/* ---- Building and choosing */

#define TQ_SAME(lane) value
#define TQ_NUMBER(lane) lane
#define TQ_MIRRORED(lane) v[TQ_LANES - 1 - lane]
TQ_INLINE tq_vd tq_vd_splat(double value) {
    return (tq_vd){TQ_EACH_LANE(TQ_SAME)};
}
TQ_INLINE tq_vi tq_vi_splat(tq_int value) {
    return (tq_vi){TQ_EACH_LANE(TQ_SAME)};
}
TQ_INLINE tq_vi tq_vi_iota(void) {
    return (tq_vi){TQ_EACH_LANE(TQ_NUMBER)};
}
TQ_INLINE tq_vd tq_vd_reverse(tq_vd v) {
    return (tq_vd){TQ_EACH_LANE(TQ_MIRRORED)};
}
TQ_INLINE tq_vi tq_vi_reverse(tq_vi v) {
    return (tq_vi){TQ_EACH_LANE(TQ_MIRRORED)};
}

TQ_INLINE tq_vi tq_vi_select(tq_vi mask, tq_vi a, tq_vi b) {
#if TQ_LANES == 4 && !defined(__clang__)
    return (tq_vi)__builtin_ia32_blendvpd256((tq_vd)b, (tq_vd)a, (tq_vd)mask);
#else
    return (mask & a) | (~mask & b);
#endif
}
TQ_INLINE tq_vd tq_vd_select(tq_vi mask, tq_vd a, tq_vd b) {
    return (tq_vd)tq_vi_select(mask, (tq_vi)a, (tq_vi)b);
}

TQ_INLINE unsigned tq_mask_bits(tq_vi mask) {
#if TQ_LANES == 8
    return __builtin_ia32_cvtq2mask512(mask);
#elif TQ_LANES == 4
    return (unsigned)__builtin_ia32_movmskpd256((tq_vd)mask);
#elif defined(__SSE2__)
    return (unsigned)__builtin_ia32_movmskpd((tq_vd)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2));
#endif
}
TQ_INLINE int tq_any(tq_vi mask) {
    return tq_mask_bits(mask) != 0;
}

/* ---- Arithmetic */

TQ_INLINE tq_vd tq_vd_abs(tq_vd v) {
    return (tq_vd)((tq_vi)v & ~TQ_SIGN_BIT);
}

#if TQ_LANES > 2
#if TQ_LANES == 8
#define TQ_ROUNDED(mode, v) TQ_ASM1(tq_vd, "vrndscalepd $" #mode ", %1, %0", v)
#else
#define TQ_ROUNDED(mode, v) __builtin_ia32_roundpd256(v, mode)
#endif
TQ_INLINE tq_vd tq_vd_rint(tq_vd v) {
    return TQ_ROUNDED(8, v);
}
TQ_INLINE tq_vd tq_vd_floor(tq_vd v) {
    return TQ_ROUNDED(9, v);
}
TQ_INLINE tq_vd tq_vd_ceiling(tq_vd v) {
    return TQ_ROUNDED(10, v);
}
TQ_INLINE tq_vd tq_vd_trunc(tq_vd v) {
    return TQ_ROUNDED(11, v);
}
TQ_INLINE tq_vd tq_vd_sqrt(tq_vd v) {
    return TQ_ASM1(tq_vd, "vsqrtpd %1, %0", v);
}
TQ_INLINE tq_vi tq_vi_multiply_narrow(tq_vi a, tq_vi b) {
    return TQ_ASM2(tq_vi, "vpmuldq %2, %1, %0", a, b);
}
#else
TQ_INLINE tq_vd tq_vd_with_sign(tq_vd size, tq_vd of) {
    return (tq_vd)((tq_vi)size | ((tq_vi)of & TQ_SIGN_BIT));
}
TQ_INLINE tq_vd tq_vd_rint(tq_vd v) {
    tq_vd size = tq_vd_abs(v);
    return tq_vd_select((tq_vi)(size < 0x1p52), tq_vd_with_sign(size + 0x1p52 - 0x1p52, v), v);
}
TQ_INLINE tq_vd tq_vd_floor(tq_vd v) {
    tq_vd nearest = tq_vd_rint(v);
    return nearest - (tq_vd)((tq_vi)(nearest > v) & (tq_vi)tq_vd_splat(1));
}
TQ_INLINE tq_vd tq_vd_ceiling(tq_vd v) {
    return -tq_vd_floor(-v);
}
TQ_INLINE tq_vd tq_vd_trunc(tq_vd v) {
    return tq_vd_with_sign(tq_vd_floor(tq_vd_abs(v)), v);
}
TQ_INLINE tq_vd tq_vd_sqrt(tq_vd v) {
#ifdef __SSE2__
    return __builtin_ia32_sqrtpd(v);
#else
    return (tq_vd){__builtin_sqrt(v[0]), __builtin_sqrt(v[1])};
#endif
}
TQ_INLINE tq_vi tq_vi_multiply_narrow(tq_vi a, tq_vi b) {
    return (tq_vi)((tq_vu)a * (tq_vu)b);
}
#endif

TQ_INLINE tq_vd tq_vd_from_vi(tq_vi v) {
#if TQ_LANES == 8
    return __builtin_convertvector(v, tq_vd);
#else
    /* Each half is laid into the significand of a power of two, which is then taken away. */
    tq_vd low = (tq_vd)(((tq_vu)v & 0xffffffff) | (tq_vu)tq_vd_splat(0x1p52));
    tq_vd high = (tq_vd)(((tq_vu)v >> 32) ^ (tq_vu)tq_vd_splat(0x1p84 + 0x1p63));
    return high - (0x1p84 + 0x1p63 + 0x1p52) + low;
#endif
}

TQ_INLINE tq_vi tq_vi_from_vd(tq_vd v) {
#if TQ_LANES == 8
    return TQ_ASM1(tq_vi, "vcvttpd2qq %1, %0", v);
#elif TQ_LANES == 4
    tq_vd whole = tq_vd_trunc(v), high = whole + 0x1.8p84;
    tq_vd low = whole - (high - 0x1.8p84) + 0x1.8p52;
    return (tq_vi)(((tq_vu)high << 32) + (tq_vu)low - (tq_vu)tq_vd_splat(0x1.8p52));
#else
    return __builtin_convertvector((tq_vd)((tq_vi)v & (tq_vi)(tq_vd_abs(v) < 0x1p62)), tq_vi);
#endif
}

/* As tq_int_divide() and tq_int_modulo(). Below 2^52 a quotient cannot round up to a whole number.
 */
TQ_INLINE tq_vi tq_vi_divide(tq_vi x, tq_vi y) {
    return tq_vi_from_vd(tq_vd_floor(tq_vd_from_vi(x) / tq_vd_from_vi(y))) & (tq_vi)(y != 0);
}
TQ_INLINE tq_vi tq_vi_modulo(tq_vi x, tq_vi y) {
    tq_vd dividend = tq_vd_from_vi(x), divisor = tq_vd_from_vi(y);
    return tq_vi_from_vd(dividend - tq_vd_floor(dividend / divisor) * divisor) & (tq_vi)(y != 0);
}

/* As tq_truncate(). */
TQ_INLINE tq_vi tq_vi_truncate(tq_vd v) {
    tq_vi huge = tq_vi_select((tq_vi)(v > 0), tq_vi_splat(1LL << 52), tq_vi_splat(-(1LL << 52)));
    return tq_vi_select((tq_vi)(tq_vd_abs(v) < 0x1p52), tq_vi_from_vd(v), huge);
}

/* ---- Combining: two vectors lane by lane, and all the lanes of one, which ends up in each. */

#if TQ_LANES > 2 /* the instruction too gives `a` unless the test holds */
#define TQ_EXTREME(how, test) TQ_ASM2(tq_vd, "v" how "pd %2, %1, %0", b, a)
#else
#define TQ_EXTREME(how, test) tq_vd_select((tq_vi)(test), b, a)
#endif
#define TQ_PARTNER(lane) v[(lane) ^ distance]
#define TQ_DEFINE_COMBINE(kind, how, result)                                                       \
    TQ_INLINE tq_##kind tq_##kind##_##how(tq_##kind a, tq_##kind b) {                              \
        return result;                                                                             \
    }                                                                                              \
    TQ_INLINE tq_##kind tq_##kind##_##how##_lane(tq_##kind v) {                                    \
        _Pragma("GCC unroll 3") for (int distance = TQ_LANES / 2; distance; distance /= 2) v =     \
            tq_##kind##_##how(v, (tq_##kind){TQ_EACH_LANE(TQ_PARTNER)});                           \
        return v;                                                                                  \
    }
TQ_DEFINE_COMBINE(vi, sum, a + b)
TQ_DEFINE_COMBINE(vd, sum, a + b)
TQ_DEFINE_COMBINE(vi, least, tq_vi_select((tq_vi)(b < a), b, a))
TQ_DEFINE_COMBINE(vd, least, TQ_EXTREME("min", b < a))
TQ_DEFINE_COMBINE(vi, greatest, tq_vi_select((tq_vi)(a < b), b, a))
TQ_DEFINE_COMBINE(vd, greatest, TQ_EXTREME("max", a < b))

TQ_INLINE int tq_has_other_zero(tq_vd v, double zero) {
    return zero == 0 && tq_any((tq_vi)(v == 0) & (tq_vi)((tq_vi)v != (tq_vi)tq_vd_splat(zero)));
}

/* ---- Memory */

TQ_INLINE tq_vi tq_vi_from_v32(tq_v32 v) {
#if TQ_LANES > 2 && !defined(__clang__)
    return TQ_ASM1(tq_vi, "vpmovsxdq %1, %0", v); /* gcc would convert it in two halves */
#else
    return __builtin_convertvector(v, tq_vi);
#endif
}
TQ_INLINE tq_v32 tq_v32_from_vi(tq_vi v) {
    return __builtin_convertvector(v, tq_v32);
}

TQ_INLINE tq_vd tq_load_double(const double *from) {
    tq_vd v;
    __builtin_memcpy(&v, from, sizeof v);
    return v;
}
TQ_INLINE tq_vi tq_load_int(const int *from) {
    tq_v32 v;
    __builtin_memcpy(&v, from, sizeof v);
    return tq_vi_from_v32(v);
}
TQ_INLINE tq_vi tq_load_raw(const unsigned char *from) {
#if TQ_LANES > 2 && !defined(__clang__)
    tq_vi v;
    __asm__("vpmovzxbq %1, %0" : "=v"(v) : "m"(*(const unsigned char(*)[TQ_LANES])from));
    return v;
#else
    tq_v8 v;
    __builtin_memcpy(&v, from, sizeof v);
    return __builtin_convertvector(v, tq_vi);
#endif
}

/* Not memcpy, after which the compiler would reload values of every other type. */
typedef tq_vd tq_vd_unaligned __attribute__((aligned(8)));
typedef tq_v32 tq_v32_unaligned __attribute__((aligned(4)));
typedef tq_v8 tq_v8_unaligned __attribute__((aligned(1)));
TQ_INLINE void tq_store_double(double *to, tq_vd v) {
    *(tq_vd_unaligned *)to = v;
}
TQ_INLINE void tq_store_int(int *to, tq_vi v) {
    *(tq_v32_unaligned *)to = tq_v32_from_vi(v);
}
TQ_INLINE void tq_store_raw(unsigned char *to, tq_vi v) {
#if TQ_LANES == 8 && !defined(__clang__)
    __builtin_ia32_pmovqb512mem_mask((void *)to, v, 0xff);
#else
    *(tq_v8_unaligned *)to = __builtin_convertvector(v, tq_v8);
#endif
}

/* Lane by lane: for strides, where it beats a gather, and wherever there is no instruction. */
#define TQ_STRIDED(lane) from[lane * stride]
#define TQ_GATHERED(lane) base[offsets[lane]]
#define TQ_DEFINE_UNMASKED(name, element, vector)                                                  \
    TQ_INLINE vector tq_load_strided_##name(const element *from, tq_int stride) {                  \
        return (vector){TQ_EACH_LANE(TQ_STRIDED)};                                                 \
    }                                                                                              \
    TQ_INLINE void tq_store_strided_##name(element *to, tq_int stride, vector v) {                 \
        TQ_FOR_LANES to[lane * stride] = (element)v[lane];                                         \
    }                                                                                              \
    TQ_INLINE vector tq_gather_##name(const element *base, tq_vi offsets) {                        \
        return (vector){TQ_EACH_LANE(TQ_GATHERED)};                                                \
    }
#define TQ_GATHERED_IF(lane) (mask[lane] ? base[offsets[lane]] : 0)
#define TQ_DEFINE_MASKED_GATHER(name, element, vector)                                             \
    TQ_INLINE vector tq_gather_masked_##name(const element *base, tq_vi offsets, tq_vi mask) {     \
        return (vector){TQ_EACH_LANE(TQ_GATHERED_IF)};                                             \
    }
#define TQ_DEFINE_SCATTER(name, element, vector)                                                   \
    TQ_INLINE void tq_scatter_masked_##name(element *base, tq_vi offsets, vector v, tq_vi mask) {  \
        TQ_FOR_LANES if (mask[lane]) base[offsets[lane]] = (element)v[lane];                       \
    }
#define TQ_DEFINE_MASKED_RUN(name, element, vector)                                                \
    TQ_INLINE vector tq_load_masked_##name(const element *from, tq_vi mask) {                      \
        return tq_gather_masked_##name(from, tq_vi_iota(), mask);                                  \
    }                                                                                              \
    TQ_INLINE void tq_store_masked_##name(element *to, vector v, tq_vi mask) {                     \
        tq_scatter_masked_##name(to, tq_vi_iota(), v, mask);                                       \
    }

TQ_DEFINE_UNMASKED(double, double, tq_vd)
TQ_DEFINE_UNMASKED(int, int, tq_vi)
TQ_DEFINE_UNMASKED(raw, unsigned char, tq_vi)
TQ_DEFINE_MASKED_GATHER(raw, unsigned char, tq_vi)
TQ_DEFINE_SCATTER(raw, unsigned char, tq_vi)

#if TQ_LANES == 8
typedef char tq_v16_bytes __attribute__((vector_size(16)));
#define TQ_K(mask) (unsigned char)tq_mask_bits(mask)
TQ_INLINE tq_vd tq_load_masked_double(const double *from, tq_vi mask) {
    __builtin_prefetch(from + 16 * TQ_LANES); /* the processor does not for a masked load */
    return __builtin_ia32_loadupd512_mask(from, (tq_vd){0}, TQ_K(mask));
}
TQ_INLINE tq_vi tq_load_masked_int(const int *from, tq_vi mask) {
    return tq_vi_from_v32(__builtin_ia32_loaddqusi256_mask((void *)from, (tq_v32){0}, TQ_K(mask)));
}
TQ_INLINE tq_vi tq_load_masked_raw(const unsigned char *from, tq_vi mask) {
    tq_v16_bytes v = __builtin_ia32_loaddquqi128_mask((void *)from, (tq_v16_bytes){0}, TQ_K(mask));
    return TQ_ASM1(tq_vi, "vpmovzxbq %1, %0", v);
}
TQ_INLINE void tq_store_masked_double(double *to, tq_vd v, tq_vi mask) {
    __builtin_ia32_storeupd512_mask(to, v, TQ_K(mask));
}
TQ_INLINE void tq_store_masked_int(int *to, tq_vi v, tq_vi mask) {
    __builtin_ia32_storedqusi256_mask((void *)to, tq_v32_from_vi(v), TQ_K(mask));
}
TQ_INLINE void tq_store_masked_raw(unsigned char *to, tq_vi v, tq_vi mask) {
    __builtin_ia32_pmovqb512mem_mask((void *)to, v, TQ_K(mask));
}
TQ_INLINE tq_vd tq_gather_masked_double(const double *base, tq_vi offsets, tq_vi mask) {
    return __builtin_ia32_gatherdiv8df((tq_vd){0}, base, offsets, TQ_K(mask), 8);
}
TQ_INLINE tq_vi tq_gather_masked_int(const int *base, tq_vi offsets, tq_vi mask) {
    return tq_vi_from_v32(__builtin_ia32_gatherdiv16si((tq_v32){0}, base, offsets, TQ_K(mask), 4));
}
TQ_INLINE void tq_scatter_masked_double(double *base, tq_vi offsets, tq_vd v, tq_vi mask) {
    __builtin_ia32_scatterdiv8df(base, TQ_K(mask), offsets, v, 8);
}
TQ_INLINE void tq_scatter_masked_int(int *base, tq_vi offsets, tq_vi v, tq_vi mask) {
    __builtin_ia32_scatterdiv16si(base, TQ_K(mask), offsets, tq_v32_from_vi(v), 4);
}
#else
TQ_DEFINE_SCATTER(double, double, tq_vd)
TQ_DEFINE_SCATTER(int, int, tq_vi)
TQ_DEFINE_MASKED_RUN(raw, unsigned char, tq_vi)
#endif

#if TQ_LANES == 4
TQ_INLINE tq_vd tq_load_masked_double(const double *from, tq_vi mask) {
    return __builtin_ia32_maskloadpd256((const void *)from, mask);
}
TQ_INLINE tq_vi tq_load_masked_int(const int *from, tq_vi mask) {
    return tq_vi_from_v32(__builtin_ia32_maskloadd((const void *)from, tq_v32_from_vi(mask)));
}
TQ_INLINE void tq_store_masked_double(double *to, tq_vd v, tq_vi mask) {
    __builtin_ia32_maskstorepd256((void *)to, mask, v);
}
TQ_INLINE void tq_store_masked_int(int *to, tq_vi v, tq_vi mask) {
    __builtin_ia32_maskstored((void *)to, tq_v32_from_vi(mask), tq_v32_from_vi(v));
}
#ifdef __clang__
#define TQ_GATHER_DOUBLES __builtin_ia32_gatherq_pd256
#define TQ_GATHER_INTS __builtin_ia32_gatherq_d256
#else
#define TQ_GATHER_DOUBLES __builtin_ia32_gatherdiv4df
#define TQ_GATHER_INTS __builtin_ia32_gatherdiv4si256
#endif
TQ_INLINE tq_vd tq_gather_masked_double(const double *base, tq_vi offsets, tq_vi mask) {
    return TQ_GATHER_DOUBLES((tq_vd){0}, base, offsets, (tq_vd)mask, 8);
}
TQ_INLINE tq_vi tq_gather_masked_int(const int *base, tq_vi offsets, tq_vi mask) {
    return tq_vi_from_v32(TQ_GATHER_INTS((tq_v32){0}, base, offsets, tq_v32_from_vi(mask), 4));
}
#elif TQ_LANES == 2
TQ_DEFINE_MASKED_GATHER(double, double, tq_vd)
TQ_DEFINE_MASKED_GATHER(int, int, tq_vi)
TQ_DEFINE_MASKED_RUN(double, double, tq_vd)
TQ_DEFINE_MASKED_RUN(int, int, tq_vi)
#endif

/* Writes the chosen values side by side and gives their count. May write TQ_LANES ints. */
TQ_INLINE tq_int tq_compress_positions(int *to, tq_vi values, tq_vi mask) {
#if TQ_LANES == 8
    tq_v32 narrow = tq_v32_from_vi(values);
    *(tq_v32_unaligned *)to = __builtin_ia32_compresssi256_mask(narrow, narrow, TQ_K(mask));
    return __builtin_popcount(tq_mask_bits(mask));
#else
    unsigned bits = tq_mask_bits(mask);
    tq_int count = 0;
    TQ_FOR_LANES {
        to[count] = (int)values[lane];
        count += bits >> lane & 1;
    }
    return count;
#endif
}

/* ---- Sums that round as long double does. */

#if TQ_LANES == 8
/* With the widest vectors, pairs of doubles beat the x87 at rounding to 64 bits.
 *
 * `high` is the plain double sum, and `low` what the long double sum has more, times 2^11. To add,
 * the error of the double addition joins `low`, rounding to odd so that the next step cannot round
 * twice. Adding and subtracting a number in the new total's binade then rounds `low` to 64 bits of
 * that total, ties to even. That fails only if cancellation has left `low` nearly as large as the
 * total, which shows in the leading bits and is kept in `doubt`. */

typedef struct tq_vx {
    tq_vd high, low;
    tq_vi doubt;
} tq_vx;

#define TQ_ROUNDER_BITS 0x0001000000000000LL    /* a sixteenth */
#define TQ_LEADING_BITS (-0x0002000000000000LL) /* down to an eighth */

TQ_INLINE tq_vx tq_vx_from_vd(tq_vd v) {
    return (tq_vx){v, {0}, {0}};
}

TQ_INLINE tq_vx tq_vx_splat(long double value) {
    return (tq_vx){tq_vd_splat((double)value), {0}, tq_vi_splat(-(tq_int)((double)value != value))};
}

TQ_INLINE tq_vx tq_vx_select(tq_vi mask, tq_vx a, tq_vx b) {
    return (tq_vx){tq_vd_select(mask, a.high, b.high), tq_vd_select(mask, a.low, b.low),
                   tq_vi_select(mask, a.doubt, b.doubt)};
}

TQ_INLINE tq_vx tq_vx_add(tq_vx sum, tq_vd v) {
    tq_vd high = sum.high + v;
    tq_vd larger = TQ_ASM2(tq_vd, "vrangepd $7, %2, %1, %0", sum.high, v);
    tq_vd smaller = TQ_ASM2(tq_vd, "vrangepd $6, %2, %1, %0", sum.high, v);
    tq_vd error = (smaller - (high - larger)) * 0x1p11;
    /* Rounded down, then up instead in the lanes where that gave an even number. */
    tq_vd low = TQ_ASM2(tq_vd, "vaddpd %{rd-sae%}, %2, %1, %0", error, sum.low);
    tq_vd total = __builtin_ia32_vfmaddpd512_mask(low, tq_vd_splat(0x1p-11), high, 0xff, 11);
    unsigned char is_even;
    __asm__("vptestnmq %2, %1, %0" : "=Yk"(is_even) : "v"(low), "v"(tq_vi_splat(1)));
    __asm__("vaddpd %{ru-sae%}, %2, %1, %0%{%3%}"
            : "+v"(low)
            : "v"(error), "v"(sum.low), "Yk"(is_even));
    tq_vd rounder = (tq_vd)(((tq_vi)total & TQ_EXPONENT_BITS) | TQ_ROUNDER_BITS);
    tq_vd shifted = low + rounder;
    return (tq_vx){high, shifted - rounder, sum.doubt | ((tq_vi)shifted ^ (tq_vi)rounder)};
}

/* Subtracting from zero first keeps a sum of -0 negative. */
TQ_INLINE tq_vd tq_vx_round(tq_vx sum) {
    return sum.high - (0 - sum.low) * 0x1p-11;
}
TQ_INLINE long double tq_vx_lane(tq_vx sum, int lane) {
    return (long double)sum.high[lane] - (0 - sum.low[lane]) * 0x1p-11;
}
TQ_INLINE tq_vi tq_vx_doubt(tq_vx sum) {
    tq_vi is_in_range = (tq_vi)(tq_vd_abs(tq_vx_round(sum)) < 0x1p1023);
    return ~is_in_range | (tq_vi)((sum.doubt & TQ_LEADING_BITS) != 0);
}
#else
/* Otherwise each lane is a long double, and their additions overlap. */
typedef struct tq_vx {
    long double lanes[TQ_LANES];
} tq_vx;

#define TQ_WIDENED(lane) v[lane]
#define TQ_CHOSEN(lane) mask[lane] ? a.lanes[lane] : b.lanes[lane]
#define TQ_ADDED(lane) sum.lanes[lane] + terms[lane]
#define TQ_NARROWED(lane) (double)sum.lanes[lane]
TQ_INLINE tq_vx tq_vx_from_vd(tq_vd v) {
    return (tq_vx){{TQ_EACH_LANE(TQ_WIDENED)}};
}
TQ_INLINE tq_vx tq_vx_splat(long double value) {
    return (tq_vx){{TQ_EACH_LANE(TQ_SAME)}};
}
TQ_INLINE tq_vx tq_vx_select(tq_vi mask, tq_vx a, tq_vx b) {
    return (tq_vx){{TQ_EACH_LANE(TQ_CHOSEN)}};
}
TQ_INLINE tq_vx tq_vx_add(tq_vx sum, tq_vd v) {
    /* The x87 reads only memory. Left alone, the compiler would store each lane by itself. */
    double terms[TQ_LANES] __attribute__((aligned(sizeof v)));
    __builtin_memcpy(terms, &v, sizeof v);
    __asm__("" : "+m"(terms));
    return (tq_vx){{TQ_EACH_LANE(TQ_ADDED)}};
}
TQ_INLINE tq_vd tq_vx_round(tq_vx sum) {
    return (tq_vd){TQ_EACH_LANE(TQ_NARROWED)};
}
TQ_INLINE long double tq_vx_lane(tq_vx sum, int lane) {
    return sum.lanes[lane];
}
TQ_INLINE tq_vi tq_vx_doubt(tq_vx sum) {
    (void)sum;
    return (tq_vi){0};
}
#endif

/* ---- math = "fast": fused sums, and glibc's libmvec where it is linked and has the function, else
 * libm. */

#if TQ_LANES == 8
#define TQ_VECTOR_ABI "_ZGVeN8"
#elif TQ_LANES == 4
#define TQ_VECTOR_ABI "_ZGVdN4"
#else
#define TQ_VECTOR_ABI "_ZGVbN2"
#endif
TQ_INLINE tq_vd tq_vd_add_product(tq_vd sum, tq_vd a, tq_vd b) {
#ifdef __FMA__
    __asm__("vfmadd231pd %2, %1, %0" : "+v"(sum) : "v"(a), "vm"(b));
    return sum;
#else
    return sum + a * b;
#endif
}

#define TQ_FROM_LIBMVEC(name) __asm__(TQ_VECTOR_ABI name) __attribute__((weak, const))

#define TQ_DEFINE_FAST(name)                                                                       \
    tq_vd tq_libmvec_##name(tq_vd) TQ_FROM_LIBMVEC("v_" #name);                                    \
    TQ_INLINE tq_vd tq_vd_fast_##name(tq_vd v) {                                                   \
        tq_vd result = v;                                                                          \
        if (TQ_RARELY(!tq_libmvec_##name))                                                         \
            for (int lane = 0; lane < TQ_LANES; lane++) result[lane] = __builtin_##name(v[lane]);  \
        else                                                                                       \
            result = tq_libmvec_##name(v);                                                         \
        return tq_vd_select((tq_vi)(v == v), result, v);                                           \
    }
#define TQ_DEFINE_FAST_PAIR(name)                                                                  \
    tq_vd tq_libmvec_##name(tq_vd, tq_vd) TQ_FROM_LIBMVEC("vv_" #name);                            \
    TQ_INLINE tq_vd tq_vd_library_##name(tq_vd a, tq_vd b) {                                       \
        tq_vd result = a;                                                                          \
        if (TQ_RARELY(!tq_libmvec_##name))                                                         \
            for (int i = 0; i < TQ_LANES; i++) result[i] = __builtin_##name(a[i], b[i]);           \
        else                                                                                       \
            result = tq_libmvec_##name(a, b);                                                      \
        return tq_vd_select((tq_vi)(a == a) & (tq_vi)(b == b), result, a + b);                     \
    }
TQ_DEFINE_FAST(sin)
TQ_DEFINE_FAST(cos)
TQ_DEFINE_FAST(tan)
TQ_DEFINE_FAST(exp)
TQ_DEFINE_FAST(expm1)
TQ_DEFINE_FAST(log)
TQ_DEFINE_FAST(log1p)
TQ_DEFINE_FAST(log2)
TQ_DEFINE_FAST(log10)
TQ_DEFINE_FAST(tanh)
TQ_DEFINE_FAST(sinh)
TQ_DEFINE_FAST(cosh)
TQ_DEFINE_FAST(atan)
TQ_DEFINE_FAST(asin)
TQ_DEFINE_FAST(acos)
TQ_DEFINE_FAST_PAIR(pow)
TQ_DEFINE_FAST_PAIR(atan2)

TQ_INLINE tq_vd tq_vd_fast_atan2(tq_vd a, tq_vd b) {
    return tq_vd_library_atan2(a, b);
}

/* R's powers differ from C's at zero, the infinities and NA. */
TQ_INLINE tq_vd tq_vd_fast_pow(tq_vd a, tq_vd b) {
    tq_vd result = tq_vd_library_pow(a, b);
    double infinity = __builtin_inf();
    if (!TQ_RARELY(tq_any((tq_vi)(a == 0) | ~(tq_vi)(tq_vd_abs(a) + tq_vd_abs(b) < infinity))))
        return result;
    tq_vi is_far_left = (tq_vi)(a == -infinity);
    tq_vi is_undefined = ((tq_vi)(a < 0) & (tq_vi)(tq_vd_abs(b) == infinity)) |
                         (is_far_left & (tq_vi)(tq_vd_floor(b) < b));
    tq_vi is_unsigned = (tq_vi)(a == 0) | (is_far_left & (tq_vi)(b < 0));
    result = tq_vd_select(is_unsigned, tq_vd_abs(result), result);
    result = tq_vd_select(is_undefined, tq_vd_splat(__builtin_nan("")), result);
    return tq_vd_select((tq_vi)(a == 1) | (tq_vi)(b == 0), tq_vd_splat(1), result);
}

#endif
