/* Adds up the slabs of the depth as a counter in base RADIX carries, so that errors grow slowly. */
INLINE void carry(strip *sums, i64 count, strip *held, i64 level_size, i64 slab, bool is_last) {
    for (; slab || !is_last; slab /= RADIX, held += level_size) {
        const bool stays = !is_last && slab % RADIX < RADIX - 1;
        strip *to = stays ? held : sums;
        if (slab % RADIX)
            for (i64 k = 0; k < count; k++) EACH(2, to[k].half[u] = sums[k].half[u] + held[k].half[u]);
        else if (stays)
            for (i64 k = 0; k < count; k++) EACH(2, held[k].half[u] = sums[k].half[u]);
        if (stays) return;
    }
}

/* Two even tiles keep the multipliers busier than a full one and a sliver. */
INLINE i64 tile_rows(i64 left) { return left <= ROWS ? left : left < ROWS + 3 ? left / 2 : ROWS; }

/* sums[r] = the row that starts at a[r], times a panel of which at most `columns` are in use. */
static __attribute__((noinline, unused)) void multiply(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 depth) {
    if (columns <= LANES && rows > 3 && depth) {
        for (i64 r = 0; r < rows; r++) sums[r].half[1] = (vector){0};
        switch (rows) {
        case 4: return multiply_tile((form){4, 1, 1}, sums, a, a_step, b, 0, depth);
        case 5: return multiply_tile((form){5, 1, 1}, sums, a, a_step, b, 0, depth);
        case 6: return multiply_tile((form){6, 1, 1}, sums, a, a_step, b, 0, depth);
        }
    }
    switch (depth ? rows : 0) {
    case 1: return multiply_tile((form){1, 1, 2}, sums, a, a_step, b, 0, depth);
    case 2: return multiply_tile((form){2, 1, 2}, sums, a, a_step, b, 0, depth);
    case 3: return multiply_tile((form){3, 1, 2}, sums, a, a_step, b, 0, depth);
    case 4: return multiply_tile((form){4, 1, 2}, sums, a, a_step, b, 0, depth);
    case 5: return multiply_tile((form){5, 1, 2}, sums, a, a_step, b, 0, depth);
    case 6: return multiply_tile((form){6, 1, 2}, sums, a, a_step, b, 0, depth);
    default: __builtin_memset(sums, 0, rows * sizeof *sums);
    }
}

