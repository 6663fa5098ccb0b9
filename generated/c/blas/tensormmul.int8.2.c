/* copy(int8 @ int8) -> int8 */
#define WIDEST 1
#include "simd.h"

typedef i8 number;
typedef vi8 vector;

/* A tile is ROWS x COLUMNS sums, held in registers. A panel is the COLUMNS columns that it
 * multiplies by, packed one row after another. Sums are taken in runs of RUN terms. */
enum { ROWS = 6, COLUMNS = 2 * LANES, RUN = 32, DEPTH = 256 };
typedef struct { vector half[2]; } strip;

#define UNROLLED _Pragma("GCC unroll 8")
#define PARTS(whole, part) (((whole) + (part) - 1) / (part))

static __attribute__((noinline, unused)) vi8 gather_i8(const char *from, i64 step, i64 count) {
    char lanes[LANES * 1] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 1, from + k * step, 1);
    return load_i8(lanes);
}

static __attribute__((noinline, unused)) void scatter_i8(char *to, i64 step, i64 count, vi8 x) {
    char lanes[LANES * 1];
    store_i8(lanes, x);
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 1, 1);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vi8 fetch_i8(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 1 && at + LANES <= size, 1)) return load_i8(row + at * 1);
    return step ? gather_i8(row + MIN(at, size - 1) * step, step, size - at) : load_one_i8(row);
}

INLINE void put_i8(char *row, i64 step, i64 at, i64 size, vi8 x) {
    if (__builtin_expect(step == 1 && at + LANES <= size, 1)) store_i8(row + at * 1, x);
    else if (at < size) scatter_i8(row + at * step, step, size - at, x);
}

/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    for (i64 k = 0; k < depth; k++) {
        strip *panel = to + k;
        for (i64 j = done; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = fetch_i8(from + k * depth_step, column_step, j + u * LANES, columns));
    }
}

/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_i8(row[r] + at), y = b[p * pitch].half[u];
        run[r + p].half[u] = x * y + run[r + p].half[u];
    }
}

/* Either the rows or the panels number one. */
INLINE void multiply_tile(const form tile, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 pitch, i64 depth) {
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = a[r];
    for (i64 at = 0, done = 0; done < depth; done += RUN) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        if (false)
            _Pragma("GCC unroll 32") for (int k = 0; k < RUN; k++, at += a_step) add_term(tile, run, row, at, b++, pitch);
        else
            _Pragma("GCC unroll 1") for (i64 left = MIN(RUN, depth - done); left; left--, at += a_step) add_term(tile, run, row, at, b++, pitch);
        if (done) EACH_SUM(tile) run[r + p].half[u] += sums[r + p].half[u];
        EACH_SUM(tile) sums[r + p].half[u] = run[r + p].half[u];
        /* Keeps the compiler from holding `sums` in registers that the next run needs. */
        __asm__("" ::: "memory");
    }
}

/* Two even tiles keep the multipliers busier than a full one and a sliver. */
INLINE i64 tile_rows(i64 left) { return left <= ROWS ? left : left < ROWS + 3 ? left / 2 : ROWS; }

/* sums[r] = the row that starts at a[r], times a panel of which at most `columns` are in use. */
static __attribute__((noinline)) void multiply(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 depth) {
    if (columns <= LANES && rows == ROWS && depth) {
        UNROLLED for (int r = 0; r < ROWS; r++) sums[r].half[1] = (vector){0};
        return multiply_tile((form){ROWS, 1, 1}, sums, a, a_step, b, 0, depth);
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

INLINE void ending(const vi8 x0[2], vi8 z[2]) {
    EACH(2, z[u] = x0[u]);
}

enum { A, B, Z, EXTRA, OPERANDS = EXTRA + 0 };
enum { BLOCK_ROWS = 528, BLOCK_PANELS = 1024 / sizeof(strip), BAND = 48, RADIX = 16 };

typedef struct { i64 size, step[OPERANDS]; } axis;

/* Axes that count as one, the innermost first. */
typedef struct {
    const axis *axes;
    i64 count, size;
} nest;

typedef struct {
    char *const *data;
    nest batch, rows, depth, columns;
    i64 block_rows, block_columns, row_blocks, column_blocks;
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

/* Points `row` at a band of a's rows, packed unless they can be read as they are. Returns their step. */
static i64 find_rows(const product *job, const char **row, number *packed, const char *a, i64 top, i64 rows, i64 start, i64 depth) {
    const i64 step = job->depth.axes->step[A];
    if (stretch(&job->depth, start, depth) == depth) {
        const char *first = a + offset(&job->depth, start, A);
        for (i64 r = 0; r < rows; r++) row[r] = first + offset(&job->rows, top + r, A);
        if (step == sizeof(number) || depth * __builtin_llabs(step) <= 8192) return step;
        if (job->rows.axes->step[A] == sizeof(number) && stretch(&job->rows, top, rows) == rows && rows >= ROWS) {
            /* The last tile overlaps the one before it, rather than read past the end. */
            for (i64 k = 0; k < depth; k++)
                for (i64 r = 0; r < rows; r += ROWS)
                    __builtin_memcpy(packed + r * depth + k * ROWS, row[MIN(r, rows - ROWS)] + k * step, ROWS * sizeof(number));
            for (i64 r = 0; r < rows; r += ROWS)
                for (i64 i = r; i < MIN(r + ROWS, rows); i++) row[i] = (char *)(packed + r * depth + i - MIN(r, rows - ROWS));
            return ROWS * sizeof(number);
        }
    }
    for (i64 r = 0; r < rows; r++, packed += depth) {
        const char *whole = a + offset(&job->rows, top + r, A);
        for (i64 k = 0, length; k < depth; k += length) {
            const char *from = whole + offset(&job->depth, start + k, A);
            length = stretch(&job->depth, start + k, depth - k);
            for (i64 i = 0; i < length; i += LANES) store_i8(packed + k + i, fetch_i8(from, step, i, length));
        }
        row[r] = (char *)packed;
    }
    return sizeof(number);
}

/* Adds up the slabs of the depth as a counter in base RADIX carries, so that errors grow slowly. */
INLINE void carry(strip *sums, i64 rows, strip *held, i64 level_size, i64 slab, bool is_last) {
    for (; slab || !is_last; slab /= RADIX, held += level_size) {
        if (slab % RADIX)
            for (i64 r = 0; r < rows; r++) EACH(2, sums[r].half[u] += held[r].half[u]);
        if (!is_last && slab % RADIX < RADIX - 1) {
            for (i64 r = 0; r < rows; r++) EACH(2, held[r].half[u] = sums[r].half[u]);
            return;
        }
    }
}

INLINE void finish(const axis *across, char *(*row)[OPERANDS], const strip *sums, i64 rows, i64 column) {
    const axis columns = *across;
    for (i64 r = 0; r < rows; r++) {
        vi8 z[2];
        ending(sums[r].half, z);
        EACH(2, put_i8(row[r][Z], columns.step[Z], column + u * LANES, columns.size, z[u]));
    }
}

static void multiply_block(void *context, i64 index, char *workspace) {
    const product *job = context;
    const axis *across = job->columns.axes;
    const i64 left = index % job->column_blocks * job->block_columns, columns = MIN(job->block_columns, across->size - left);
    index /= job->column_blocks;
    const i64 top = index % job->row_blocks * job->block_rows, bottom = MIN(top + job->block_rows, job->rows.size);
    char *data[OPERANDS];
    for (int k = 0; k < OPERANDS; k++) data[k] = job->data[k] + offset(&job->batch, index / job->row_blocks, k);

    /* Slabs are equal, give or take a run. The odd pitch keeps panels off each other's cache sets. */
    const i64 slabs = MAX(1, PARTS(job->depth.size, DEPTH));
    const i64 slab_depth = MIN(job->depth.size, PARTS(job->depth.size, slabs * RUN) * RUN);
    const i64 panels = PARTS(columns, COLUMNS), pitch = slab_depth | 1;
    strip *packed_b = (strip *)workspace, *packed_a = packed_b + panels * pitch;
    strip *held = packed_a + PARTS(BAND * slab_depth, COLUMNS) + 1;

    for (i64 slab = 0; slab < slabs; slab++) {
        const i64 start = slab * slab_depth, depth = MIN(slab_depth, job->depth.size - start);
        const bool is_last = slab == slabs - 1;
        for (i64 k = 0, length; k < depth; k += length) {
            length = stretch(&job->depth, start + k, depth - k);
            const char *from = data[B] + offset(&job->depth, start + k, B) + left * across->step[B];
            pack_panels(packed_b + k, pitch, from, length, job->depth.axes->step[B], columns, across->step[B]);
        }
        strip *held_tile = held;
        for (i64 band = top; band < bottom; band += BAND) {
            const char *a[BAND];
            const i64 band_rows = MIN(BAND, bottom - band);
            const i64 a_step = depth ? find_rows(job, a, (number *)packed_a, data[A], band, band_rows, start, depth) : 0;
            for (i64 first = 0, rows; first < band_rows; first += rows) {
                rows = tile_rows(band_rows - first);
                char *row[ROWS][OPERANDS];
                for (i64 r = 0; is_last && r < rows; r++)
                    for (int k = Z; k < OPERANDS; k++) row[r][k] = data[k] + offset(&job->rows, band + first + r, k);
                for (i64 p = 0; p < panels; p++, held_tile += rows) {
                    strip sums[ROWS];
                    multiply(rows, columns - p * COLUMNS, sums, a + first, a_step, packed_b + p * pitch, depth);
                    carry(sums, rows, held_tile, (bottom - top) * panels, slab, is_last);
                    if (is_last) finish(across, row, sums, rows, left + p * COLUMNS);
                }
            }
        }
    }
}

/* Of cutting z into down x along blocks: packing b is like one more tile, and reading a like part of a panel.
 * With a short depth, so is writing beside another thread in the same rows. */
INLINE i64 cost(i64 depth, i64 tiles, i64 down, i64 panels, i64 along) {
    return down * along * (PARTS(tiles, down) + 1) * (4 * PARTS(panels, along) + (depth <= DEPTH ? 4 : 1));
}

/* The parameters are the work, the number of axes in each nest, and then the axes. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    product job = {data};
    nest *nests[] = {&job.batch, &job.rows, &job.depth, &job.columns};
    const axis *axes = (const axis *)(parameters + 5);
    for (int k = 0; k < 4; k++) {
        *nests[k] = (nest){axes, parameters[1 + k], 1};
        for (i64 a = 0; a < nests[k]->count; a++) nests[k]->size *= axes++->size;
    }
    const i64 tiles = PARTS(job.rows.size, ROWS), panels = PARTS(job.columns.size, COLUMNS), depth = job.depth.size;
    if (!job.batch.size || !tiles || !panels) return false;

    /* Blocks are cut until they share out evenly, and none is long to wait for. That changes no sum. */
    const i64 threads = MAX(1, MIN(host->threads, parameters[0] >> 16));
    i64 down = PARTS(job.rows.size, BLOCK_ROWS), along = PARTS(panels, BLOCK_PANELS);
    for (i64 count; threads > 1 && (count = job.batch.size * down * along) < 8 * threads;) {
        if (count % threads == 0 && parameters[0] / count < 1 << 25) break;
        if (along < panels && (down == tiles || cost(depth, tiles, down, panels, along + 1) <= cost(depth, tiles, down + 1, panels, along))) along++;
        else if (down < tiles) down++;
        else break;
    }
    job.block_rows = PARTS(tiles, down) * ROWS, job.row_blocks = PARTS(job.rows.size, job.block_rows);
    job.block_columns = PARTS(panels, along) * COLUMNS, job.column_blocks = PARTS(job.columns.size, job.block_columns);
    host->parallel(host, multiply_block, &job, job.batch.size * job.row_blocks * job.column_blocks);
    return false;
}
