/* How b is read: as packed panels, by rows where it lies, or by columns where it lies. */
typedef enum { PACKED, BY_ROWS, BY_COLUMNS } reading;

typedef struct { i64 size, step[OPERANDS]; } axis;

/* Axes that count as one, the innermost first. */
typedef struct {
    const axis *axes;
    i64 count, size;
} nest;

typedef struct {
    char *const *data;
    nest batch, rows, depth, columns;
    multipliers multiply;
    reading reading;
    bool is_small;
    bool has_plain_rows; /* Those of z are contiguous, and those of each extra contiguous or constant. */
    i64 slabs, slab_depth, pitch, row_blocks, column_blocks, blocks, task_blocks;
} product;

INLINE i64 offset(const nest *axes, i64 index, int operand) {
    i64 bytes = 0;
    const axis *each = axes->axes;
    for (; each < axes->axes + axes->count - 1; index /= each++->size) bytes += index % each->size * each->step[operand];
    return bytes + index * each->step[operand];
}

/* How many of the next `most` indices lie along the innermost axis. */
INLINE i64 stretch(const nest *axes, i64 index, i64 most) {
    return axes->count == 1 ? most : MIN(most, axes->axes->size - index % axes->axes->size);
}

