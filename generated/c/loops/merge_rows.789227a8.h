/* Folds in the same rows of another part, which lies `apart` rows further on. */
static void merge_rows(const tile to, int64_t low, int64_t high, int64_t apart) {
    const int64_t rows = ROWS_AT_ONCE(to, high - low), span = rows * to.width;
    for (int64_t r = low; COUNTS && r < high; r++) to.counts[r] += to.counts[r + apart];
    for (int64_t r = low; r < high; r += rows) {
        char *row = to.cells + r * to.width * CELL_SIZE;
        EACH_COLUMN(span, {
            const state other = value_of(read_in_run(to, row + apart * to.width * CELL_SIZE, span, j, whole));
            write_in_run(to, row, span, j, settle(extend(read_in_run(to, row, span, j, whole), other)), whole);
        });
    }
}

enum { PART = 1 << 15, MOST_PARTS = 32, FEW_ROWS = 256, WAYS = 4, BLOCK = 1 << 14, WIDE = 8, LONG = 64, WIDE_TILE = 1 << 11, AHEAD = 8, CACHE_LINE = 64 };
enum { CACHED = 1 << 22 }; /* Bytes that a shared cache can be trusted to hold. */

typedef struct {
    int64_t width, updates_row, tile_cells, part_cells, has_runs, most_tiles, planes, planes_per_task, start_kind, is_sorted, drops;
} layout;

typedef struct {
    layout at;
    locator *among;
    const char *updates, *start;
    char *z, *room;
    int64_t rows, count;
    int64_t parts, ways, slices, part_rows;
    int64_t shift, strips;     /* A tile has 2^shift rows. A row too long for one is cut into strips. */
    int64_t first_tile, tiles; /* Those of this round. */
    int64_t block, blocks, *starts, entry_size;
    char *entries;
} job;

