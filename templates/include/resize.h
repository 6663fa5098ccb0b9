/* Integers to integers of another width: `u32_from_u8` and so on. Part of simd.h.
 * Compilers convert well only between neighbouring widths, and for x86 not even then. */

#if REGISTER == 32
INLINE __m128i low_bytes(const void *from, int count) {
    if (count == 16) return _mm_loadu_si128(from);
    if (count == 8) return _mm_loadl_epi64(from);
    i32 bytes = 0;
    __builtin_memcpy(&bytes, from, MIN(count, 4));
    return _mm_cvtsi32_si128(bytes);
}

/* The low `size` bytes of each `wide`-byte lane, from a register or half of one. */
INLINE __m128i truncated(const void *from, int wide, int size) {
    typedef i8 bytes __attribute__((vector_size(16)));
    const bytes k = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const bytes source = k / (i8)size * (i8)wide + k % (i8)size;
    if (LANES * wide < REGISTER) return _mm_shuffle_epi8(low_bytes(from, LANES * wide), (__m128i)source);
    const __m256i whole = _mm256_loadu_si256(from);
    /* A negative byte number selects zero. */
    return _mm_shuffle_epi8(_mm256_castsi256_si128(whole), (__m128i)(source | (source > 15))) |
           _mm_shuffle_epi8(_mm256_extracti128_si256(whole, 1), (__m128i)(source - 16));
}

#define WIDEN(to, from, suffix, steps) \
    INLINE v##to to##_from_##from(v##from x) { \
        __m256i wide = _mm256_cvtep##from##_##suffix(low_bytes(&x, sizeof x)); \
        return load_##to(&wide); \
    }
#define NARROW(to, from, steps) \
    INLINE v##to to##_from_##from(v##from x) { \
        __m128i narrow = truncated(&x, sizeof(from), sizeof(to)); \
        return load_##to(&narrow); \
    }
#elif SPELLS_OUT
#define WIDEN(to, from, suffix, steps) \
    INLINE v##to to##_from_##from(v##from x) { \
        v##to wide; \
        if ((from)-1 < 0) __asm__("vpmovsx" LETTER_##from LETTER_##to " %1, %0" : "=v"(wide) : "vm"(x)); \
        else __asm__("vpmovzx" LETTER_##from LETTER_##to " %1, %0" : "=v"(wide) : "vm"(x)); \
        return wide; \
    }
#define NARROW(to, from, steps) \
    INLINE v##to to##_from_##from(v##from x) { \
        v##to narrow; \
        __asm__("vpmov" LETTER_##from LETTER_##to " %1, %0" : "=v"(narrow) : "v"(x)); \
        return narrow; \
    }
#else
#define WIDEN(to, from, suffix, steps) NARROW(to, from, steps)
#define NARROW(to, from, steps) INLINE v##to to##_from_##from(v##from x) { return CONVERT(steps, v##to); }
#endif

/* `steps` is x at the width next to the result's. */
#define RESIZES(s, narrow, wide, widened, narrowed) \
    WIDEN(s##wide, s##narrow, epi##wide, widened) NARROW(s##narrow, s##wide, narrowed)
#define NEIGHBOURS(narrow, wide) RESIZES(i, narrow, wide, x, x) RESIZES(u, narrow, wide, x, x)
#define DISTANT(narrow, above, below, wide) \
    RESIZES(i, narrow, wide, i##below##_from_i##narrow(x), i##above##_from_i##wide(x)) \
    RESIZES(u, narrow, wide, u##below##_from_u##narrow(x), u##above##_from_u##wide(x))

#if WIDEST >= 2
NEIGHBOURS(8, 16)
#endif
#if WIDEST >= 4
NEIGHBOURS(16, 32) DISTANT(8, 16, 16, 32)
#endif
#if WIDEST == 8
NEIGHBOURS(32, 64) DISTANT(16, 32, 32, 64) DISTANT(8, 16, 32, 64)
#endif
