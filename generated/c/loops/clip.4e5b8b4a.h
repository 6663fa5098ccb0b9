enum { A, B, Z, BIAS, AXES = 4 };
enum { WIDE = 4, LINE = 64, LINES_A_RUN = 5, MOST_LINES = 4096 };

/* Along one axis, targets whose sums are over the same taps. `a` is where the first of each meet. */
typedef struct { i64 target, targets, tap, taps, a; } span;

typedef struct {
    i64 targets, taps, slab, spans;
    i64 target_step, tap_step; /* Between the members of a span, */
    i64 a_target, a_tap;       /* and the bytes that those steps move in a. */
    i64 b, z;                  /* Strides. */
} axis;

typedef struct {
    i64 work, columns, block_rows, block_bytes, b_column, z_column, bias_column;
    i64 is_narrow;   /* Whether vectors run along the taps, on the innermost of their axes. */
    i64 order[AXES]; /* The axes of the taps as they are packed, outermost first. */
    axis axes[AXES];
} layout;

typedef struct {
    char *const *data;
    const layout *given;
    i64 block[AXES], block_columns;
} convolution;

typedef struct { i64 start[AXES], size[AXES]; } box;

/* One product in each sum of a tile: bytes from a row's start, and from a panel's. */
typedef struct { i64 a, b; } term;

/* What a task keeps while it goes through the slabs. */
typedef struct {
    const convolution *job;
    i64 left, columns, pitch, level_size, slab;
    bool is_last;
    strip *panels, *held;
    term *terms;
    i64 partial_terms, used; /* Where a term is a vector of taps, the last few have only `used` lanes. */
    uintptr_t next_slab; /* Its lines are fetched a few at a time, behind the arithmetic. */
    const i64 *lines;
    i64 lines_left;
} block;

/* Counts in C order. Returns false on going back to the start. */
INLINE bool advance(i64 *at, const i64 *size) {
    for (int k = AXES - 1; k >= 0; at[k--] = 0)
        if (++at[k] < size[k]) return true;
    return false;
}

/* Cuts first, first + step... down to those from `start` to `end`. Returns how many it skips. */
INLINE i64 clip(i64 *first, i64 *count, i64 step, i64 start, i64 end) {
    const i64 skipped = *first < start ? PIECES(start - *first, step) : 0;
    if (*first + (*count - 1) * step >= end) *count = *first < end ? PIECES(end - *first, step) : 0;
    *first += skipped * step, *count = MAX(*count - skipped, 0);
    return skipped;
}

enum { NARROW_ROWS = 3, NARROW_COLUMNS = 4 };

