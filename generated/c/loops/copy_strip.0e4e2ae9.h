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

static char *copy_columns(char *to, const char *from, const axis *axes, int64_t rank, int64_t columns) {
    const axis first = *axes;
    if (rank > 1) {
        for (int64_t i = 0; i < first.size; i++) to = copy_columns(to, from + i * first.stride, axes + 1, rank - 1, columns);
        return to;
    }
    if (first.stride == SIZE) __builtin_memcpy(to, from, columns * SIZE);
    else _Pragma("GCC unroll 4") for (int64_t i = 0; i < columns; i++) __builtin_memcpy(to + i * SIZE, from + i * first.stride, SIZE);
    return to + first.size * SIZE;
}

INLINE void copy_strip(char *to, const char *from, const group *row, int64_t strip, int64_t width) {
    const axis last = last_of(row);
    copy_columns(to + strip * width * SIZE, from + strip * width * last.stride, row->axes, row->rank, MIN(width, last.size - strip * width));
}

