/* Vectors: GCC's and Clang's extensions, over a thin layer for AVX-512, AVX2, NEON and plain C.
 *
 * Define WIDEST, the bytes in a kernel's widest type, before including this. Every vector type then
 * has the same LANES: those of the widest fill a register, and narrower ones fill part of one.
 * A `vbool` has all bits set or clear in each lane. Nothing here assumes alignment. */
#ifndef NF_SIMD_H
#define NF_SIMD_H

#include "abi.h"

#if defined(__AVX512F__)
#define REGISTER 64
#elif defined(__AVX2__)
#define REGISTER 32
#else
#define REGISTER 16
#endif
#define LANES (REGISTER / WIDEST)

#if defined(__AVX2__)
#define X86 1
#if defined(__clang__) || __GNUC__ > 15
#include <immintrin.h>
#else
/* All of <immintrin.h> takes longer to parse than a kernel takes to compile. */
#define _IMMINTRIN_H_INCLUDED
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <f16cintrin.h>
#include <fmaintrin.h>
#if REGISTER == 64
#include <avx512fintrin.h>
#endif
#endif
#elif defined(__aarch64__) && !defined(NF_PLAIN)
#define NEON 1
#include <arm_neon.h>
#endif

#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((noinline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PIECES(count, size) (((count) + (size) - 1) / (size))
#define CONVERT(value, type) __builtin_convertvector(value, type)
#define EACH_LANE for (int lane = 0; lane < LANES; lane++)

/* Several vectors go through each statement together, as u = 0, 1..., which hides latency. */
#define WAY(number, ...) { enum { u = number }; __VA_ARGS__; }
#define EACH_1(...) WAY(0, __VA_ARGS__)
#define EACH_2(...) EACH_1(__VA_ARGS__) WAY(1, __VA_ARGS__)
#define EACH_4(...) EACH_2(__VA_ARGS__) WAY(2, __VA_ARGS__) WAY(3, __VA_ARGS__)
#define EACH(ways, ...) do { EACH_##ways(__VA_ARGS__) } while (0)
#define LET(ways, type, name, ...) type name[ways]; EACH(ways, name[u] = __VA_ARGS__)

/* Types */

typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef float f32;
typedef double f64;

#define VECTOR(type) typedef type v##type __attribute__((vector_size(LANES * sizeof(type))));
VECTOR(i8) VECTOR(u8)
#if WIDEST >= 2
VECTOR(i16) VECTOR(u16)
#endif
#if WIDEST >= 4
VECTOR(i32) VECTOR(u32) VECTOR(f32)
#endif
#if WIDEST == 8
VECTOR(i64) VECTOR(u64) VECTOR(f64)
typedef i64 mask;
#elif WIDEST == 4
typedef i32 mask;
#elif WIDEST == 2
typedef i16 mask;
#else
typedef i8 mask;
#endif
typedef mask vbool __attribute__((vector_size(REGISTER)));

/* An intrinsic for whole registers, and one for a vector of floats, which may be half of one. */
#if REGISTER == 64
#define WHOLE(name) _mm512_##name
#define HALF(name) _mm256_##name
#elif X86
#define WHOLE(name) _mm256_##name
#define HALF(name) _mm_##name
#endif
#if WIDEST == 8
#define FLOATS HALF
#else
#define FLOATS WHOLE
#endif

/* GCC takes up to nine instructions for some things that AVX-512 does in one. Assembly suits vectors
 * of any width, where each would need its own intrinsic, from headers that are slow to parse. */
#if defined(__AVX512BW__) && !defined(__clang__)
#define SPELLS_OUT 1
#define LETTER_i8 "b"
#define LETTER_u8 "b"
#define LETTER_i16 "w"
#define LETTER_u16 "w"
#define LETTER_i32 "d"
#define LETTER_u32 "d"
#define LETTER_i64 "q"
#define LETTER_u64 "q"
#endif

INLINE bool any(vbool x) {
#if REGISTER == 64
    return _mm512_test_epi32_mask((__m512i)x, (__m512i)x);
#elif X86 && WIDEST >= 4
    return _mm256_movemask_ps((__m256)x);
#elif X86
    return _mm256_movemask_epi8((__m256i)x);
#elif NEON
    return vmaxvq_u32((uint32x4_t)x);
#else
    typedef u64 halves __attribute__((vector_size(16)));
    return ((halves)x)[0] | ((halves)x)[1];
#endif
}

/* 0, 1, 2... */
INLINE vbool lane_numbers(void) {
#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
    static const mask numbers[64] = {EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24), EIGHT(32), EIGHT(40), EIGHT(48), EIGHT(56)};
    vbool x;
    __builtin_memcpy(&x, numbers, sizeof x);
    return x;
}

/* The elements, fewer than `most`, from `address` to the start of a cache line. */
INLINE int64_t to_alignment(const char *address, int size, int most) { return -(uintptr_t)address % MIN(64, most * size) / size; }
INLINE bool is_aligned(const char *address, int size) { return (uintptr_t)address % (LANES * size) == 0; }

/* Asks for elements i to i + count of row r. They need not exist, so the address is no pointer sum. */
INLINE void fetch_ahead(const nf_operand *tile, int64_t r, int64_t i, int count) {
    const uintptr_t first = (uintptr_t)tile->data + r * tile->row + i * tile->step;
#pragma GCC unroll 1
    for (int64_t at = 0; at < count * tile->step; at += 64) __builtin_prefetch((const void *)(first + at));
}

/* Keeps a loaded vector of 16 bytes or more in a register; GCC would load it again for each use. */
#if X86 && !defined(HOLD)
#define HOLD(x) __asm__("" : "+v"(x))
#else
#define HOLD(x)
#endif

/* Writes past the cache, to an address aligned to the vector's size. */
INLINE void stream(void *to, const void *from, int size) {
#define STREAM(intrinsic, type) \
    if (size == sizeof(type)) { type x; __builtin_memcpy(&x, from, sizeof x); intrinsic(to, x); return; }
#if REGISTER == 64
    STREAM(_mm512_stream_si512, __m512i)
#endif
#if X86
    STREAM(_mm256_stream_si256, __m256i)
    STREAM(_mm_stream_si128, __m128i)
#endif
    __builtin_memcpy(to, from, size);
}

/* AVX-512 permutes only pairs of bytes, and GCC would go a lane at a time. */
#if LANES == 64 && !defined(__clang__)
typedef u16 byte_pairs __attribute__((vector_size(REGISTER)));
INLINE byte_pairs swap_pairs(byte_pairs x, int distance) {
    return distance == 1 ? x << 8 | x >> 8 : __builtin_shuffle(x, ((byte_pairs)lane_numbers() >> 9) ^ (u16)(distance / 2));
}
INLINE byte_pairs pick_from_pairs(byte_pairs x, byte_pairs y, byte_pairs picks) {
    const byte_pairs even = __builtin_shuffle(x, y, picks >> 1), odd = __builtin_shuffle(x, y, picks >> 9);
    return (even >> (picks << 3 & 8) & 0xFF) | (odd << (~picks >> 5 & 8) & 0xFF00);
}
#endif

/* Lane k of the result is lane k ^ distance of x. */
#if defined(__clang__)
#define SWAP(x, distance, bits) ({ __typeof__(x) y; _Pragma("unroll") EACH_LANE y[lane] = x[lane ^ distance]; y; })
#elif LANES == 64
#define SWAP(x, distance, bits) (typeof(x))swap_pairs((byte_pairs)x, distance)
#else
#define SWAP(x, distance, bits) __builtin_shuffle(x, CONVERT(lane_numbers(), bits) ^ (typeof(((bits){0})[0]))distance)
#endif

/* The lanes of the lower or upper halves of x and y, in turn. `bits` is as for SWAP. */
#if defined(__clang__)
#define INTERLEAVE(x, y, upper, bits) ({ __typeof__(x) z; _Pragma("unroll") EACH_LANE z[lane] = (lane & 1 ? y : x)[(lane + upper * LANES) / 2]; z; })
#else
#define INTERLEAVE(x, y, upper, bits) __builtin_shuffle(x, y, CONVERT((lane_numbers() + upper * LANES >> 1) + (lane_numbers() & 1) * LANES, bits))
#endif

/* Lane k of the result is lane picks[k] of x followed by y, whose lanes are as wide as a vbool's. */
#if defined(__clang__)
#define PICK(x, y, picks) /* A sum's type is never const. */ \
    ({ __typeof__(x + x) z; _Pragma("unroll") EACH_LANE z[lane] = ((picks)[lane] < LANES ? x : y)[(picks)[lane] % LANES]; z; })
#elif LANES == 64
#define PICK(x, y, picks) (typeof(x + x))pick_from_pairs((byte_pairs)(x), (byte_pairs)(y), (byte_pairs)(picks))
#else
#define PICK(x, y, picks) __builtin_shuffle(x, y, picks)
#endif

#if REGISTER == 32 && WIDEST >= 4
#define BLEND(type, condition, x, y) \
    if (sizeof(x) == REGISTER) { \
        union { v##type typed; __m256 raw; } chosen = {x}, other = {y}; \
        chosen.raw = _mm256_blendv_ps(other.raw, chosen.raw, (__m256)condition); \
        return chosen.typed; \
    }
#else
#define BLEND(type, condition, x, y)
#endif

/* Byte k of `to` is byte picks[k] of `from`, for 16 bytes. Quick for picks that are not constant. */
INLINE void pick_bytes(void *to, const void *from, const u8 picks[16]) {
#if X86
    _mm_storeu_si128(to, _mm_shuffle_epi8(_mm_loadu_si128(from), _mm_loadu_si128((const void *)picks)));
#elif NEON
    vst1q_u8(to, vqtbl1q_u8(vld1q_u8(from), vld1q_u8(picks)));
#else
    for (int k = 0; k < 16; k++) ((u8 *)to)[k] = ((const u8 *)from)[picks[k]];
#endif
}

/* `bits` is the signed integer vector of the same size. */
#define BASICS(type, bits)                                                                           \
    INLINE v##type splat_##type(type x) { return x - (v##type){0}; }                                 \
    INLINE v##type load_##type(const void *from) {                                                   \
        v##type x;                                                                                   \
        __builtin_memcpy(&x, from, sizeof x);                                                        \
        return x;                                                                                    \
    }                                                                                                \
    INLINE v##type load_one_##type(const void *from) {                                               \
        type x;                                                                                      \
        __builtin_memcpy(&x, from, sizeof x);                                                        \
        return splat_##type(x);                                                                      \
    }                                                                                                \
    INLINE void store_##type(void *to, v##type x) { __builtin_memcpy(to, &x, sizeof x); }            \
    INLINE void store_one_##type(void *to, v##type x) { __builtin_memcpy(to, &(type){x[0]}, sizeof(type)); } \
    INLINE void stream_##type(void *to, v##type x) { stream(to, &x, sizeof x); }                     \
    INLINE v##type swap_##type(v##type x, int distance) { return SWAP(x, distance, bits); }          \
    INLINE v##type select_##type(vbool condition, v##type x, v##type y) {                            \
        BLEND(type, condition, x, y)                                                                 \
        bits chosen = CONVERT(condition, bits);                                                      \
        return (v##type)((chosen & (bits)x) | (~chosen & (bits)y));                                  \
    }

/* `larger` and `smaller` give y where either is NaN. */
#define EXTREMES(type)                                                                               \
    INLINE v##type larger_##type(v##type x, v##type y) { return select_##type(CONVERT(x > y, vbool), x, y); } \
    INLINE v##type smaller_##type(v##type x, v##type y) { return select_##type(CONVERT(x < y, vbool), x, y); }

#if SPELLS_OUT
#define EXTREME(name, type, instruction)                                                             \
    INLINE v##type name##_##type(v##type x, v##type y) {                                             \
        v##type z;                                                                                   \
        if ((type)-1 < 0) __asm__(instruction "s" LETTER_##type " %2, %1, %0" : "=v"(z) : "v"(x), "v"(y)); \
        else __asm__(instruction "u" LETTER_##type " %2, %1, %0" : "=v"(z) : "v"(x), "v"(y));        \
        return z;                                                                                    \
    }
#define INTEGER_EXTREMES(type) EXTREME(larger, type, "vpmax") EXTREME(smaller, type, "vpmin")
#else
#define INTEGER_EXTREMES EXTREMES
#endif

/* By squaring, for an exponent that is not negative. */
#define INTEGER(type, bits, unsigned_type)                                                           \
    BASICS(type, bits)                                                                               \
    INTEGER_EXTREMES(type)                                                                           \
    INLINE v##type power_##type(v##type x, v##type y) {                                              \
        v##type result = splat_##type(1);                                                            \
        for (unsigned_type rest = (unsigned_type)y; any(CONVERT(rest != 0, vbool)); rest >>= 1, x *= x) \
            result = select_##type(CONVERT((rest & 1) != 0, vbool), result * x, result);             \
        return result;                                                                               \
    }

#if X86
#define FLOAT(type, bits, libm, width, suffix, neon)                                                 \
    BASICS(type, bits)                                                                               \
    INLINE v##type larger_##type(v##type x, v##type y) { return width(max_##suffix)(x, y); }         \
    INLINE v##type smaller_##type(v##type x, v##type y) { return width(min_##suffix)(x, y); }        \
    INLINE v##type sqrt_##type(v##type x) { return width(sqrt_##suffix)(x); }                        \
    INLINE v##type fma_##type(v##type x, v##type y, v##type z) { return width(fmadd_##suffix)(x, y, z); }
#elif NEON
#define FLOAT(type, bits, libm, width, suffix, neon)                                                 \
    BASICS(type, bits)                                                                               \
    EXTREMES(type)                                                                                   \
    INLINE v##type sqrt_##type(v##type x) { return neon(vsqrt)(x); }                                 \
    INLINE v##type fma_##type(v##type x, v##type y, v##type z) { return neon(vfma)(z, x, y); }
#else
#define FLOAT(type, bits, libm, width, suffix, neon)                                                 \
    BASICS(type, bits)                                                                               \
    EXTREMES(type)                                                                                   \
    INLINE v##type sqrt_##type(v##type x) { EACH_LANE x[lane] = __builtin_sqrt##libm(x[lane]); return x; } \
    INLINE v##type fma_##type(v##type x, v##type y, v##type z) {                                     \
        EACH_LANE x[lane] = __builtin_fma##libm(x[lane], y[lane], z[lane]);                          \
        return x;                                                                                    \
    }
#endif
#if WIDEST == 8
#define NEON_F32(name) name##_f32
#else
#define NEON_F32(name) name##q_f32
#endif
#define NEON_F64(name) name##q_f64

#if X86
#define _mm512_round_ps _mm512_roundscale_ps
#define _mm512_round_pd _mm512_roundscale_pd
#define ROUNDING(name, type, libm, width, suffix, neon, x86_mode, neon_name) \
    INLINE v##type name##_##type(v##type x) { return width(round_##suffix)(x, _MM_FROUND_TO_##x86_mode | _MM_FROUND_NO_EXC); }
#elif NEON
#define ROUNDING(name, type, libm, width, suffix, neon, x86_mode, neon_name) \
    INLINE v##type name##_##type(v##type x) { return neon(neon_name)(x); }
#else
#define ROUNDING(name, type, libm, width, suffix, neon, x86_mode, neon_name) \
    INLINE v##type name##_##type(v##type x) { EACH_LANE x[lane] = __builtin_##name##libm(x[lane]); return x; }
#endif

/* `fmod` goes a lane at a time, and is for the rare branch of a remainder. */
#define WHOLE_NUMBERS(type, libm, width, suffix, neon)                                               \
    ROUNDING(floor, type, libm, width, suffix, neon, NEG_INF, vrndm)                                 \
    ROUNDING(ceil, type, libm, width, suffix, neon, POS_INF, vrndp)                                  \
    ROUNDING(trunc, type, libm, width, suffix, neon, ZERO, vrnd)                                     \
    ROUNDING(rint, type, libm, width, suffix, neon, NEAREST_INT, vrndn)                              \
    OUTLINE __attribute__((unused)) v##type fmod_##type(v##type x, v##type y) {                      \
        EACH_LANE x[lane] = __builtin_fmod##libm(x[lane], y[lane]);                                  \
        return x;                                                                                    \
    }

INTEGER(i8, vi8, vu8) INTEGER(u8, vi8, vu8)
#if WIDEST >= 2
INTEGER(i16, vi16, vu16) INTEGER(u16, vi16, vu16)
#endif
#if WIDEST >= 4
INTEGER(i32, vi32, vu32) INTEGER(u32, vi32, vu32)
FLOAT(f32, vi32, f, FLOATS, ps, NEON_F32)
WHOLE_NUMBERS(f32, f, FLOATS, ps, NEON_F32)
#endif
#if WIDEST == 8
INTEGER(i64, vi64, vu64) INTEGER(u64, vi64, vu64)
FLOAT(f64, vi64, , WHOLE, pd, NEON_F64)
WHOLE_NUMBERS(f64, , WHOLE, pd, NEON_F64)

/* GCC would convert each half by itself. */
#if X86
INLINE vf64 widen_f32(vf32 x) { return WHOLE(cvtps_pd)(x); }
#else
INLINE vf64 widen_f32(vf32 x) { return CONVERT(x, vf64); }
#endif
#endif

#include "resize.h"
#include "storage.h"

#define LOAD_OR_SPLAT(type, tile, at) (tile.step ? load_##type(tile.data + (at) * tile.step) : load_one_##type(tile.data))

#endif
