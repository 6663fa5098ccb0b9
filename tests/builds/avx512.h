/* Runs the 64-byte code on a processor with AVX2: GCC splits its own vectors, and these stand in
 * for the few intrinsics. So it tests the templates, and not a compiler's AVX-512 instructions. */

#define _GNU_SOURCE 1 /* As Python.h would, had it come first. */
#define _IMMINTRIN_H_INCLUDED
#include <smmintrin.h>
#include <avxintrin.h>
#include <f16cintrin.h>
#include <fmaintrin.h>
#define _AVX512FINTRIN_H_INCLUDED
#define __AVX512F__ 1

typedef float __m512 __attribute__((vector_size(64)));
typedef double __m512d __attribute__((vector_size(64)));
typedef long long __m512i __attribute__((vector_size(64)));
typedef int sixteen __attribute__((vector_size(64)));
typedef unsigned short __mmask16;

#define HALF_OF(type, x, k) ({ union { __typeof__(x) all; type parts[2]; } cut = {x}; cut.parts[k]; })
#define JOINED(type, low, high) ({ union { __typeof__(low) parts[2]; type all; } joined = {{low, high}}; joined.all; })
#define BY_HALVES(suffix, wide, half) \
    static inline wide _mm512_sqrt_##suffix(wide x) { return JOINED(wide, _mm256_sqrt_##suffix(HALF_OF(half, x, 0)), _mm256_sqrt_##suffix(HALF_OF(half, x, 1))); } \
    OF_TWO(max_##suffix, wide, half) OF_TWO(min_##suffix, wide, half) \
    static inline wide _mm512_fmadd_##suffix(wide x, wide y, wide z) { \
        return JOINED(wide, _mm256_fmadd_##suffix(HALF_OF(half, x, 0), HALF_OF(half, y, 0), HALF_OF(half, z, 0)), \
                      _mm256_fmadd_##suffix(HALF_OF(half, x, 1), HALF_OF(half, y, 1), HALF_OF(half, z, 1))); \
    }
#define OF_TWO(name, wide, half) \
    static inline wide _mm512_##name(wide x, wide y) { \
        return JOINED(wide, _mm256_##name(HALF_OF(half, x, 0), HALF_OF(half, y, 0)), _mm256_##name(HALF_OF(half, x, 1), HALF_OF(half, y, 1))); \
    }
BY_HALVES(ps, __m512, __m256)
BY_HALVES(pd, __m512d, __m256d)

#define _mm512_roundscale_ps(x, mode) JOINED(__m512, _mm256_round_ps(HALF_OF(__m256, x, 0), mode), _mm256_round_ps(HALF_OF(__m256, x, 1), mode))
#define _mm512_roundscale_pd(x, mode) JOINED(__m512d, _mm256_round_pd(HALF_OF(__m256d, x, 0), mode), _mm256_round_pd(HALF_OF(__m256d, x, 1), mode))
#define _mm512_cvtps_ph(x, mode) JOINED(__m256i, _mm256_cvtps_ph(HALF_OF(__m256, x, 0), mode), _mm256_cvtps_ph(HALF_OF(__m256, x, 1), mode))
/* GCC 12 crashes where it can see that a half is all zeros. */
#define OPAQUE(x) ({ __typeof__(x) held = x; __asm__("" : "+x"(held)); held; })
#define _mm512_cvtph_ps(x) JOINED(__m512, _mm256_cvtph_ps(HALF_OF(__m128i, OPAQUE(x), 0)), _mm256_cvtph_ps(HALF_OF(__m128i, OPAQUE(x), 1)))
#define _mm512_cvtps_pd(x) __builtin_convertvector(x, __m512d)

static inline void _mm512_storeu_si512(void *to, __m512i x) { __builtin_memcpy(to, &x, 64); }

static inline void _mm512_stream_si512(void *to, __m512i x) {
    if ((unsigned long)to % 64) __builtin_trap();
    _mm512_storeu_si512(to, x);
}

static inline __mmask16 _mm512_test_epi32_mask(__m512i x, __m512i y) {
    __mmask16 marks = 0;
    for (int k = 0; k < 16; k++) marks |= (((sixteen)(x & y))[k] != 0) << k;
    return marks;
}

static inline __m512i _mm512_maskz_compress_epi32(__mmask16 marks, __m512i x) {
    sixteen packed = {0};
    for (int k = 0, count = 0; k < 16; k++)
        if (marks >> k & 1) packed[count++] = ((sixteen)x)[k];
    return (__m512i)packed;
}

#define _mm512_set1_epi32(x) ((__m512i)((sixteen){0} + (int)(x)))

static inline __m512i _mm512_mul_epu32(__m512i x, __m512i y) { return (x & 0xFFFFFFFF) * (y & 0xFFFFFFFF); }

static inline __m512i _mm512_maskz_loadu_epi32(__mmask16 marks, const void *from) {
    sixteen x = {0};
    for (int k = 0; k < 16; k++)
        if (marks >> k & 1) __builtin_memcpy((int *)&x + k, (const int *)from + k, sizeof(int));
    return (__m512i)x;
}

static inline void _mm512_mask_storeu_epi32(void *to, __mmask16 marks, __m512i x) {
    for (int k = 0; k < 16; k++)
        if (marks >> k & 1) __builtin_memcpy((int *)to + k, (int *)&x + k, sizeof(int));
}

/* No register holds these vectors, so simd.h's HOLD must do nothing. */
#define HOLD(x)
