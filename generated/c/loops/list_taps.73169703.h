enum { PLANES = MAX(LANES, SIDE), LONGEST_RUN = 32 };
typedef struct { int64_t outer, inner, band, length; f64 setting; int64_t group, tap_room, cell_room, window_room; axis axes[3]; } geometry;
typedef struct { char *const *data; const geometry *shape; sweep windows[3], cells[3]; int64_t bands; } job;
typedef struct { int64_t offset, position; } kernel_tap; /* The offset is in bytes. */
/* Where a band of an array starts, and which element of the image that is. */
typedef struct { char *data; int64_t origin; } piece;
typedef struct { char *array[ARRAYS]; int64_t length; f64 setting; } places;

INLINE void list_taps(kernel_tap *taps, const sweep s[3], reach a, reach b, reach c, int64_t width, int64_t origin) {
    for (int64_t i = 0; i < a.count; i++)
        for (int64_t j = 0; j < b.count; j++) {
            const int64_t line = (a.source + i * s[0].source_step) * s[1].sources + b.source + j * s[1].source_step;
            const int64_t position = (a.tap + i * s[0].tap_step) * s[1].taps + b.tap + j * s[1].tap_step;
            kernel_tap tap = {(line * s[2].sources + c.source) * width - origin, position * s[2].taps + c.tap};
            for (int64_t k = 0; k < c.count; k++, tap.offset += s[2].source_step * width, tap.position += s[2].tap_step) *taps++ = tap;
        }
}

/* The pass over each window */

