/* scaled_sum(float32 @ float32) -> float32 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

typedef f32 number;
typedef vf32 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f32.cfa604be.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.c24c01cf.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.53598bf6.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.956b9c34.h"
#include "../loops/multiply.6cd623fb.h"
typedef struct {
    __typeof__(pack_panels) *pack;
    __typeof__(multiply) *packed;
    void (*by_rows)(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const char *b, i64 row_step, i64 depth);
    void (*by_columns)(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 column_step, i64 row_step, i64 depth, vector *parts);
} multipliers;

INLINE void ending(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], vf32 z[2]) {
    LET(2, vf32, v1, x1[u] * x0[u]);
    LET(2, vbool, v2, CONVERT(x2[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v3, x2[u] * x3[u]);
    LET(2, vf32, v4, select_f32(v2[u], splat_f32(0.0f), v3[u]));
    LET(2, vf32, v5, v1[u] + v4[u]);
    EACH(2, z[u] = v5[u]);
}

enum { A, B, Z, EXTRA, OPERANDS = EXTRA + 3, PARTS = OPERANDS };
enum { BLOCK_ROWS = 528, BAND = 48 };

#include "../loops/stretch.03f8dfaa.h"
#include "../loops/find_rows.e879216d.h"
#define EACH_END UNROLLED for (int k = Z; k < OPERANDS; k++)

/* Ends a whole strip, at `column` of plain rows. */
INLINE void end_strip(const strip *sums, char *const *row, const axis *across, i64 column) {
    LET(2, vf32, extra0, across->step[EXTRA + 0] ? load_f32(row[EXTRA + 0] + (column + u * LANES) * 4) : load_one_f32(row[EXTRA + 0]));
    LET(2, vf32, extra1, across->step[EXTRA + 1] ? load_f32(row[EXTRA + 1] + (column + u * LANES) * 4) : load_one_f32(row[EXTRA + 1]));
    LET(2, vf32, extra2, across->step[EXTRA + 2] ? load_f32(row[EXTRA + 2] + (column + u * LANES) * 4) : load_one_f32(row[EXTRA + 2]));
    vf32 z[2];
    ending(sums->half, extra0, extra1, extra2, z);
    EACH(2, store_f32(row[Z] + (column + u * LANES) * 4, z[u]));
}

/* Ends a strip in each of some rows, with any steps, from `column` up to the last of `columns`. */
OUTLINE void end_panel(const strip *sums, i64 rows, char *const *first, const axis *down, const axis *across, i64 column, i64 columns) {
    const i64 count = MIN(COLUMNS, columns - column), row_step = down->step[Z], step = across->step[Z];
    char ended[BAND][COLUMNS * 4], *to = first[Z] + column * step;
    vf32 extra0[2];
    vf32 extra1[2];
    vf32 extra2[2];
    for (i64 r = 0; r < rows; r++) {
        if (!r || down->step[EXTRA + 0]) EACH(2, extra0[u] = fetch_f32(first[EXTRA + 0] + r * down->step[EXTRA + 0], across->step[EXTRA + 0], column + u * LANES, columns));
        if (!r || down->step[EXTRA + 1]) EACH(2, extra1[u] = fetch_f32(first[EXTRA + 1] + r * down->step[EXTRA + 1], across->step[EXTRA + 1], column + u * LANES, columns));
        if (!r || down->step[EXTRA + 2]) EACH(2, extra2[u] = fetch_f32(first[EXTRA + 2] + r * down->step[EXTRA + 2], across->step[EXTRA + 2], column + u * LANES, columns));
        vf32 z[2];
        ending(sums[r].half, extra0, extra1, extra2, z);
#if REGISTER == 64 && WIDEST >= 4 && WIDEST == 4
        if (step == WIDEST) {
            EACH(2, if (count > u * LANES) STORE_FIRST(to + r * row_step + u * REGISTER, count - u * LANES, z[u]));
            if (r + 1 == rows) return;
            continue;
        }
#endif
        EACH(2, store_f32(ended[r] + u * LANES * 4, z[u]));
    }
    if (step != 4) {
        for (i64 r = 0; r < rows; r++, to += row_step)
            _Pragma("GCC unroll 4") for (i64 j = 0; j < count; j++) __builtin_memcpy(to + j * step, ended[r] + j * 4, 4);
        return;
    }
    /* Two pieces, which may overlap, cover each row. */
    UNROLLED for (int piece = LANES * 4; piece >= 4; piece /= 2) {
        const i64 second = count * 4 - piece;
        if (second < 0) continue;
        for (i64 r = 0; r < rows; r++, to += row_step) __builtin_memcpy(to, ended[r], piece), __builtin_memcpy(to + second, ended[r] + second, piece);
        return;
    }
}

#include "../loops/prefetch.4db00973.h"
#include "../loops/multiply_packed.a34c8ce9.h"
#include "../loops/multiply_by_rows.19f9b2ab.h"
/* Packs some columns of a slab of b. */
INLINE void pack_columns(const product *job, strip *to, const char *b, i64 start, i64 depth, i64 columns) {
    for (i64 k = 0, length; k < depth; k += length) {
        length = stretch(&job->depth, start + k, depth - k);
        job->multiply.pack(to + k, job->pitch, b + offset(&job->depth, start + k, B), length, job->depth.axes->step[B], columns, job->columns.axes->step[B]);
    }
}

#include "../loops/multiply_block.11545238.h"
#include "../loops/cost.bd68f3c4.h"
/* The parameters are the work, the number of axes in each nest, the axes, the cuts, and where the multipliers are. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    product job = {data};
    nest *nests[] = {&job.batch, &job.rows, &job.depth, &job.columns};
    const axis *axes = (const axis *)(parameters + 5);
    for (int k = 0; k < 4; k++) {
        *nests[k] = (nest){axes, parameters[1 + k], 1};
        for (i64 a = 0; a < nests[k]->count; a++) nests[k]->size *= axes++->size;
    }
    const struct { i64 reading, slab_depth, block_bytes, parts, multipliers; } *cuts = (const void *)axes;
    job.multiply = *(const multipliers *)cuts->multipliers;
    job.reading = cuts->reading, job.slab_depth = cuts->slab_depth;
    job.pitch = job.slab_depth | 1; /* Odd, to keep panels off each other's cache sets. */
    job.slabs = job.slab_depth ? PIECES(job.depth.size, job.slab_depth) : 1;
    const i64 *step = job.columns.axes->step;
    job.has_plain_rows = step[Z] == 4 && (step[EXTRA + 0] == 4 || !step[EXTRA + 0]) && (step[EXTRA + 1] == 4 || !step[EXTRA + 1]) && (step[EXTRA + 2] == 4 || !step[EXTRA + 2]);
    const i64 tiles = PIECES(job.rows.size, ROWS), panels = PIECES(job.columns.size, COLUMNS), depth = job.depth.size;
    if (!job.batch.size || !tiles || !panels) return false;

    const i64 threads = MAX(1, MIN(host->threads, parameters[0] >> 16));
    if (threads > 1 && cuts->parts >= MIN(3 * threads, tiles * panels + 1)) {
        host->parallel(host, multiply_part, &job, cuts->parts);
        host->parallel(host, end_parts, &job, 1);
        return false;
    }

    /* Blocks are cut until they share out evenly, and none is long to wait for. That changes no sum. */
    i64 down = PIECES(job.rows.size, BLOCK_ROWS), along = PIECES(panels, cuts->block_bytes / (i64)sizeof(strip));
    for (i64 count; threads > 1 && (count = job.batch.size * down * along) < 8 * threads;) {
        if (count % threads == 0 && parameters[0] / count < 1 << 25) break;
        if (along < panels && (down == tiles || cost(depth, tiles, down, panels, along + 1) <= cost(depth, tiles, down + 1, panels, along))) along++;
        else if (down < tiles) down++;
        else break;
    }
    job.row_blocks = down, job.column_blocks = along;
    const bool is_one_block = job.rows.count == 1 && job.depth.count == 1 && job.row_blocks == 1 && panels == 1;
    job.is_small = is_one_block && job.rows.size <= BAND && depth <= RUN && job.rows.size * depth <= 100;
    job.blocks = job.batch.size * job.row_blocks * job.column_blocks;
    job.task_blocks = MAX(1, (1 << 15) / (parameters[0] / job.blocks + 512));
    host->parallel(host, multiply_blocks, &job, PIECES(job.blocks, job.task_blocks));
    return false;
}
