enum { STRIP_SPAN = 1 << 15, NARROWEST_STRIP = 128 }; /* Bytes, of the source and of the target. */

typedef struct { int64_t size, stride; } axis;

/* Axes that count as one, in C order. There is at least one. */
typedef struct {
    int64_t rank;
    axis axes[];
} group;

static const group *after(const group *axes) { return (const group *)(axes->axes + axes->rank); }

INLINE int64_t offset_of(const group *axes, int64_t place) {
    int64_t offset = 0;
    for (int64_t a = axes->rank - 1; a > 0; a--) offset += place % axes->axes[a].size * axes->axes[a].stride, place /= axes->axes[a].size;
    return offset + place * axes->axes[0].stride;
}

/* A strip is a range of the last axis. Rows that share cache lines, as in F order, find them in cache
   if all are copied a strip at a time. */
INLINE axis last_of(const group *row) { return row->axes[row->rank - 1]; }

INLINE int64_t strip_width(const group *row) {
    const axis last = last_of(row);
    return MIN(last.size, MAX(STRIP_SPAN / MAX(__builtin_llabs(last.stride), SIZE), NARROWEST_STRIP / SIZE));
}

/* At least LANES of them. The second load starts an element early, so that it ends with the last one wanted. */
INLINE void copy_every_second(char *to, const char *from, int64_t columns) {
    const vbool lane = lane_numbers(), picks = lane + lane - (lane >= (mask)(LANES / 2));
    for (int64_t next = 0; next < columns; next += LANES) {
        const int64_t at = MIN(next, columns - LANES) * SIZE;
        const vector x = load(from + 2 * at), y = load(from + 2 * at + REGISTER - SIZE);
        store(to + at, PICK(x, y, picks));
    }
}

INLINE void copy_run(char *to, const char *from, int64_t stride, int64_t columns) {
    if (stride == SIZE) __builtin_memcpy(to, from, columns * SIZE);
    else if (stride == 2 * SIZE && columns >= LANES) copy_every_second(to, from, columns);
    else _Pragma("GCC unroll 4") for (int64_t i = 0; i < columns; i++) __builtin_memcpy(to + i * SIZE, from + i * stride, SIZE);
}

/* For two axes or more. */
static char *copy_columns(char *to, const char *from, const axis *axes, int64_t rank, int64_t columns) {
    const axis first = axes[0], second = axes[1];
    for (int64_t i = 0; i < first.size; i++, from += first.stride)
        if (rank > 2) to = copy_columns(to, from, axes + 1, rank - 1, columns);
        else copy_run(to, from, second.stride, columns), to += second.size * SIZE;
    return to;
}

INLINE void copy_strip(char *to, const char *from, const group *row, int64_t strip, int64_t width) {
    const axis last = last_of(row);
    const int64_t columns = MIN(width, last.size - strip * width);
    to += strip * width * SIZE, from += strip * width * last.stride;
    if (row->rank > 1) copy_columns(to, from, row->axes, row->rank, columns);
    else copy_run(to, from, last.stride, columns);
}

