/* windows of float32 @ float32 + bias -> float32 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

typedef f32 number;
typedef vf32 vector;

/* A tile is ROWS x COLUMNS sums, held in registers. A panel is the COLUMNS columns that it
 * multiplies by, packed one row after another. Sums are taken in runs of RUN terms. */
enum { ROWS = 6, COLUMNS = 2 * LANES, RUN = 32, RADIX = 16, DEPTH = 256 };
typedef struct { vector half[2]; } strip;

#define UNROLLED _Pragma("GCC unroll 8")

#include "../loops/put_f32.3f210595.h"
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

#include "../loops/multiply_tile.5f04c698.h"
#include "../loops/multiply.6cd623fb.h"
#include "../loops/clip.5d832e1d.h"
enum { GROUP = 64 / sizeof(number), VECTORS = GROUP / LANES, NARROW_ROWS = 3, NARROW_COLUMNS = 4 };

/* Packed bytes for each term: a row of a panel, or a group for each column. */
INLINE i64 term_bytes(const layout *given) { return given->is_narrow ? given->columns * GROUP * sizeof(number) : sizeof(strip); }

OUTLINE void pack_groups(const layout *given, vector *to, const char *from, i64 length, i64 step) {
    for (i64 k = 0; k < length; k++)
        for (i64 lane = 0; lane < GROUP; lane += LANES)
            for (i64 j = 0; j < given->columns; j++) *to++ = fetch_f32(from + k * step + j * given->b_column, given->b_lane, lane, GROUP);
}

#define EACH_DOT(columns) UNROLLED for (int r = 0; r < NARROW_ROWS; r++) UNROLLED for (int j = 0; j < columns; j++)

#include "../loops/sum_groups.67de95a5.h"
#include "../loops/list_terms.b50472eb.h"
/* Lists where the cache lines of a whole slab of b lie. Returns their number. */
static i64 list_lines(const layout *given, i64 columns, i64 *lines) {
    i64 size[AXES + 1] = {[AXES] = columns}, stride[AXES + 1] = {[AXES] = given->b_column}, stretch = 4, count = 0;
    for (int k = 0; k < AXES; k++) size[k] = given->axes[k].slab, stride[k] = given->axes[k].b;
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k];
        if (stride[which] == stretch) stretch *= size[which], size[which] = 1;
    }
    for (i64 at = 0; at < stretch + LINE - 1 && count < MOST_LINES; at += LINE) lines[count++] = MIN(at, stretch - 1);
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k], before = count;
        for (; count < MIN(before * size[which], MOST_LINES); count++) lines[count] = lines[count - before] + stride[which];
    }
    return count;
}

INLINE void fetch_ahead(block *task) {
    if (__builtin_expect(task->lines_left < LINES_A_RUN, 1)) return;
    UNROLLED for (int k = 0; k < LINES_A_RUN; k++) __builtin_prefetch((char *)(task->next_slab + task->lines[k]), 0, 2);
    task->lines += LINES_A_RUN, task->lines_left -= LINES_A_RUN;
}

#include "../loops/sum_tile.1bbce95f.h"
#include "../loops/sum_terms.518766e9.h"
/* Asks for the lines that a tile will be stored in. */
INLINE void fetch_targets(const convolution *job, const i64 *starts, i64 rows, i64 column) {
    const i64 step = job->given->z_column;
    const uintptr_t z = (uintptr_t)job->data[Z] + column * step;
    if (step == 4) for (i64 r = 0; r < rows; r++) __builtin_prefetch((char *)(z + starts[r]), 1);
    else for (i64 j = 0; j < MIN(COLUMNS, job->given->columns - column); j++) __builtin_prefetch((char *)(z + starts[rows - 1] + j * step + LINE / 2), 1);
}

INLINE void finish(const convolution *job, const i64 *starts, strip *sums, i64 rows, i64 column) {
    const i64 columns = job->given->columns, step = job->given->z_column, used = MIN(COLUMNS, columns - column);
    char *z = job->data[Z] + column * step;
    LET(2, vector, bias, fetch_f32(job->data[BIAS], job->given->bias_column, column + u * LANES, columns));
    if (step == 4 && used == COLUMNS) {
        for (i64 r = 0; r < rows; r++) EACH(2, store_f32(z + starts[r] + u * LANES * 4, sums[r].half[u] + bias[u]));
        return;
    }
    enum { SIDE = 16 / sizeof(number) };
    bool is_planar = rows >= SIDE && used == COLUMNS;
    for (i64 r = 1; r < rows; r++) is_planar &= starts[r] == starts[r - 1] + (i64)sizeof(number);
    if (is_planar) {
        for (i64 r = 0; r < rows; r++) EACH(2, sums[r].half[u] += bias[u]);
        for (i64 next = 0; next < rows; next += SIDE) {
            const i64 r = MIN(next, rows - SIDE);
            UNROLLED for (int j = 0; j < COLUMNS; j += SIDE) copy_square(z + starts[r] + j * step, step, (char *)(sums + r) + j * sizeof(number), sizeof(strip));
        }
        return;
    }
    /* A column at a time, since its rows are likely to be neighbours. */
    char tile[ROWS][COLUMNS * 4];
    i64 at[ROWS];
    UNROLLED for (int r = 0; r < ROWS; r++) {
        const i64 own = MIN(r, rows - 1);
        at[r] = starts[own];
        EACH(2, store_f32(tile[r] + u * LANES * 4, sums[own].half[u] + bias[u]));
    }
    for (i64 j = 0; j < used; j++)
        UNROLLED for (int r = 0; r < ROWS; r++) __builtin_memcpy(z + j * step + at[r], tile[r] + j * 4, 4);
}

#include "../loops/kernel.4e54ffcd.h"
