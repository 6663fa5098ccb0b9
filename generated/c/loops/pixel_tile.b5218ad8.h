INLINE void pixel_tile(const int columns, const int spacing, vector (*sums)[PIXEL_VECTORS], const char *const *a, const char *panel, const term *terms, i64 count) {
    const char *from[PIXEL_VECTORS];
    EACH_VECTOR(columns) from[v] = a[v], sums[j][v] = (vector){0};
    for (; count > 0; count -= RUN) {
        vector run[PIXEL_COLUMNS][PIXEL_VECTORS], y[PIXEL_COLUMNS];
        EACH_VECTOR(columns) run[j][v] = (vector){0};
        _Pragma("GCC unroll 1") for (const term *const end = terms + MIN(RUN, count); terms < end; terms++) {
            UNROLLED for (int j = 0; j < columns; j++) y[j] = load_one_f32(panel + terms->b + j * sizeof(number));
            UNROLLED for (int v = 0; v < PIXEL_VECTORS; v++) {
                vector x = load_spaced(from[v] + terms->a, spacing);
                HOLD(x);
                UNROLLED for (int j = 0; j < columns; j++) run[j][v] = fma_f32(x, y[j], run[j][v]);
            }
        }
        EACH_VECTOR(columns) sums[j][v] += run[j][v];
        __asm__("" ::: "memory");
    }
}

