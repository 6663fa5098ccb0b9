#define EACH_OF_3 _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)

/* Three vectors hold LANES triples. As LANES is no multiple of 3, each lane has a different member
 * in each of the vectors. So blending collects one member, and rotating lines it up with the first:
 * the triples come out of order, which a map does not mind. */

/* Which member each lane of vector k holds. */
#define MEMBERS(k) ((lane_numbers() + (k) * LANES) % 3)

INLINE vector rotate(vector x, int by) {
    const vbool picks = (lane_numbers() + by) & (LANES - 1);
    return PICK(x, x, picks);
}

/* As a shuffle, which compilers turn into their quickest blend. */
INLINE vector choose(vbool condition, vector x, vector y) {
    const vbool picks = lane_numbers() + (~condition & LANES);
    return PICK(x, y, picks);
}

#define COLLECT(is_first, is_second, from) choose(is_first, from[0][u], choose(is_second, from[1][u], from[2][u]))

