typedef vu8 vector;
#define load load_u8
#define store store_u8

/* As PICK, for picks that are not constant. */
INLINE vector picked(vector x, vector y, vbool picks) {
#if REGISTER == 64 && !defined(__clang__)
    /* AVX-512 permutes only pairs of bytes, and GCC would go a lane at a time. */
    typedef u16 pairs __attribute__((vector_size(REGISTER)));
    const pairs both = (pairs)picks;
    const pairs even = __builtin_shuffle((pairs)x, (pairs)y, both >> 1), odd = __builtin_shuffle((pairs)x, (pairs)y, both >> 9);
    return (vector)((even >> (both << 3 & 8) & 0xFF) | (odd << (~both >> 5 & 8) & 0xFF00));
#endif
    return PICK(x, y, picks);
}


