/* The dtypes that are stored in one form and computed in another: bool, float16 and bfloat16.
 * Part of simd.h. */

#define STORED_AS(type, vector, raw)                                                                  \
    INLINE vector load_##type(const void *from) { return unpack_##type(load_##raw(from)); }          \
    INLINE vector load_one_##type(const void *from) { return unpack_##type(load_one_##raw(from)); }  \
    INLINE void store_##type(void *to, vector x) { store_##raw(to, pack_##type(x)); }                \
    INLINE void store_one_##type(void *to, vector x) { store_one_##raw(to, pack_##type(x)); }        \
    INLINE void stream_##type(void *to, vector x) { stream_##raw(to, pack_##type(x)); }

#if WIDEST == 1
INLINE vbool unpack_bool(vu8 x) { return x != 0; }
INLINE vu8 pack_bool(vbool x) { return (vu8)x & 1; }
#else
#define BOOLS(type) \
    INLINE vbool unpack_bool(vu8 x) { return type##_from_i8(x != 0); } \
    INLINE vu8 pack_bool(vbool x) { return (vu8)i8_from_##type(x) & 1; }
#if WIDEST == 2
BOOLS(i16)
#elif WIDEST == 4
BOOLS(i32)
#else
BOOLS(i64)
#endif
#endif

STORED_AS(bool, vbool, u8)

/* Four vectors of bools narrow together in fewer steps than one by one. */
INLINE void write_four_bools(char *to, const vbool x[4], bool streams) {
#if REGISTER == 32 && WIDEST >= 4
    const __m256i low = _mm256_packs_epi32((__m256i)x[0], (__m256i)x[1]), high = _mm256_packs_epi32((__m256i)x[2], (__m256i)x[3]);
    const __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
#if WIDEST == 4
    _mm256_storeu_si256((void *)to, _mm256_abs_epi8(bytes));
#else
    _mm_storeu_si128((void *)to, _mm_abs_epi8(_mm_packs_epi16(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1))));
#endif
#else
    if (streams) EACH(4, stream_bool(to + u * LANES, x[u]));
    else EACH(4, store_bool(to + u * LANES, x[u]));
#endif
}

INLINE vbool splat_bool(bool x) { return (vbool){0} - (mask)x; }
INLINE vbool swap_bool(vbool x, int distance) { return SWAP(x, distance, vbool); }
INLINE vbool select_bool(vbool condition, vbool x, vbool y) { return (condition & x) | (~condition & y); }

#if WIDEST >= 4

INLINE vf32 unpack_bf16(vu16 x) { return (vf32)(u32_from_u16(x) << 16); }

/* To nearest even, in the top half of each lane. */
INLINE vu32 round_bf16(vf32 x) {
    vu32 bits = (vu32)x, is_nan = (vu32)(x != x);
    return (bits + 0x7FFF + (bits >> 16 & 1)) | is_nan;
}

/* A map of nothing but bfloat16 need not keep its lanes in order: ways 0 and 1 can be the even and
 * odd elements of one load, which takes no shuffling. */
INLINE vf32 load_paired_bf16(const char *from, int way) {
    vu32 pairs = load_u32(from + way / 2 * sizeof pairs);
    return (vf32)(way % 2 ? pairs & 0xFFFF0000 : pairs << 16);
}
INLINE vu32 pack_paired_bf16(vf32 even, vf32 odd) { return round_bf16(even) >> 16 | (round_bf16(odd) & 0xFFFF0000); }

INLINE vu16 pack_bf16(vf32 x) { return u16_from_u32(round_bf16(x) >> 16); }

#if X86
/* Sixteen-bit lanes, as the register that x86 converts a vector of floats from and to. */
#if LANES == 16
typedef __m256i shorts;
#else
typedef __m128i shorts;
#endif
INLINE shorts as_shorts(vu16 x) {
    shorts wide = {0};
    __builtin_memcpy(&wide, &x, sizeof x);
    return wide;
}
INLINE vf32 unpack_f16(vu16 x) {
    shorts packed = as_shorts(x);
    HOLD(packed); /* Zen converts from a register a quarter sooner than from memory. */
    return FLOATS(cvtph_ps)(packed);
}
INLINE vu16 pack_f16(vf32 x) {
#define TO_NEAREST(intrinsic, x) intrinsic(x, _MM_FROUND_TO_NEAREST_INT)
    shorts packed = TO_NEAREST(FLOATS(cvtps_ph), x);
    return load_u16(&packed);
}
#elif NEON
typedef __fp16 vf16 __attribute__((vector_size(LANES * 2)));
INLINE vf32 unpack_f16(vu16 x) { return CONVERT((vf16)x, vf32); }
INLINE vu16 pack_f16(vf32 x) { return (vu16)CONVERT(x, vf16); }
#else
/* Scaling by 2^112 moves between the two exponent biases, subnormals included. */
INLINE vf32 unpack_f16(vu16 x) {
    vu32 bits = CONVERT(x, vu32), magnitude = (bits & 0x7FFF) << 13;
    vu32 special = (vu32)(magnitude >= 0x7C00 << 13) & 0x7F800000;
    return (vf32)((vu32)((vf32)magnitude * 0x1p112f) | special | (bits & 0x8000) << 16);
}

/* Adding 2^13 times the value's binade rounds it to float16's precision. */
INLINE vu16 pack_f16(vf32 x) {
    vf32 magnitude = smaller_f32((vf32)((vu32)x & 0x7FFFFFFF), splat_f32(65536));
    vf32 rounder = (vf32)((vu32)larger_f32(magnitude, splat_f32(0x1p-14f)) & 0x7F800000) * 0x1p13f;
    vu32 bits = (vu32)((magnitude + rounder - rounder) * 0x1p-112f) >> 13;
    return CONVERT(bits | ((vu32)(x != x) & 0x200) | ((vu32)x >> 16 & 0x8000), vu16);
}
#endif

STORED_AS(f16, vf32, u16)
STORED_AS(bf16, vf32, u16)

#endif
