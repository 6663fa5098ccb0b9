typedef struct {
    int64_t width, updates_row, tile_cells, part_cells, has_runs, most_tiles, start_kind, is_sorted, drops;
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

