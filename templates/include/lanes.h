/* Finding and packing the lanes that a `vbool` marks. Include it after simd.h. */
#ifndef NF_LANES_H
#define NF_LANES_H

/* Some lane must be marked. */
INLINE int first_lane(vbool marks) {
#if REGISTER == 32
    return __builtin_ctz(_mm256_movemask_epi8((__m256i)marks)) / WIDEST;
#else
    typedef u64 words __attribute__((vector_size(REGISTER)));
    int word = 0;
    while (!((words)marks)[word]) word++;
    return (64 * word + __builtin_ctzll(((words)marks)[word])) / (8 * WIDEST);
#endif
}

#if WIDEST >= 4
#if REGISTER == 32
/* For each set of eight marks, the marked lanes' numbers, four bits to each. */
#define PLACED(m, lane) ((m) >> lane & 1 ? (u32)lane << 4 * __builtin_popcount((m) & ((1 << lane) - 1)) : 0)
#define MARKED_1(m) PLACED(m, 1) | PLACED(m, 2) | PLACED(m, 3) | PLACED(m, 4) | PLACED(m, 5) | PLACED(m, 6) | PLACED(m, 7)
#define MARKED_4(m) MARKED_1(m), MARKED_1(m + 1), MARKED_1(m + 2), MARKED_1(m + 3)
#define MARKED_16(m) MARKED_4(m), MARKED_4(m + 4), MARKED_4(m + 8), MARKED_4(m + 12)
#define MARKED_64(m) MARKED_16(m), MARKED_16(m + 16), MARKED_16(m + 32), MARKED_16(m + 48)
#endif

/* Reads the marked lanes, and no memory under the others, which become 0. */
INLINE vbool load_marked(const void *from, vbool marks) {
#if REGISTER == 64
    return (vbool)_mm512_maskz_loadu_epi32(_mm512_test_epi32_mask((__m512i)marks, (__m512i)marks), from);
#elif REGISTER == 32
    return (vbool)_mm256_maskload_ps(from, (__m256i)marks);
#else
    vbool x = {0};
    EACH_LANE if (marks[lane]) __builtin_memcpy((mask *)&x + lane, (const char *)from + lane * WIDEST, WIDEST);
    return x;
#endif
}

/* Writes the marked lanes of x one after another, and counts them. It may write a whole vector. */
INLINE int store_marked(void *to, vbool x, vbool marks) {
#if REGISTER == 64
    const __mmask16 bits = _mm512_test_epi32_mask((__m512i)marks, (__m512i)marks);
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(bits, (__m512i)x));
    return __builtin_popcount(bits) / (WIDEST / 4u);
#elif REGISTER == 32
    static const u32 marked[256] = {MARKED_64(0), MARKED_64(64), MARKED_64(128), MARKED_64(192)};
    const unsigned bits = _mm256_movemask_ps((__m256)marks);
    const __m256i picks = _mm256_srlv_epi32(_mm256_set1_epi32(marked[bits]), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32((__m256i)x, picks));
    return __builtin_popcount(bits) / (WIDEST / 4u);
#else
    int count = 0;
    EACH_LANE ((mask *)to)[count] = x[lane], count -= marks[lane];
    return count;
#endif
}
#endif

#endif
