/* Lane j of the result is the sum of the lanes of parts[j]. */
INLINE vector sum_lanes(const vector *parts) {
    vector level[LANES];
    _Pragma("GCC unroll 8") for (int distance = 1; distance < LANES; distance *= 2, parts = level) {
        const vbool is_upper = (lane_numbers() & (mask)distance) != 0;
        UNROLLED for (int j = 0; j < LANES / 2 / distance; j++) {
            const vector x = parts[2 * j], y = parts[2 * j + 1];
            level[j] = select_f32(is_upper, y, x) + swap_f32(select_f32(is_upper, x, y), distance);
        }
    }
    return level[0];
}

