/* Scans `n` elements that follow `carry`, and returns their own total. */
INLINE state scan_piece(const char *x, char *z, int64_t n, state carry, bool backward, bool writes) {
    const int64_t step = backward ? -1 : 1, lowest = backward ? 1 - LANES : 0, whole = n & -LANES;
    running so_far = NOTHING_YET;
    int64_t i = 0;
    while (i < whole) {
        const int64_t end = MIN(i + RUN * LANES, whole);
#pragma GCC unroll 2
        for (; i < end; i += LANES) {
            const state part = prefixes(read_element(x + (i * step + lowest) * X_SIZE, true), backward);
            if (writes) write_result(z + (i * step + lowest) * Z_SIZE, combine(carry, value_of(extend(so_far, part))), true);
            so_far = extend(so_far, shuffled(part, (vbool){0} + (mask)(backward ? 0 : LANES - 1)));
        }
        so_far = settle(so_far);
    }
    for (; i < n; i++) {
        so_far = extend(so_far, read_element(x + i * step * X_SIZE, false));
        if (writes) write_result(z + i * step * Z_SIZE, combine(carry, value_of(so_far)), false);
    }
    return value_of(so_far);
}

