/* windows of float32 @ bfloat16 + bias -> bfloat16 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

typedef f32 number;
typedef vf32 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f32.cfa604be.h"
#include "../loops/pack_panels.b21944b0.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.956b9c34.h"
#include "../loops/multiply.6cd623fb.h"
#include "../loops/clip.4e5b8b4a.h"
/* A vector of neighbours, or of every second element. Nothing after the last is read. */
INLINE vector load_spaced(const char *from, const int spacing) {
    if (spacing == 1) return load_f32(from);
    const vbool picks = 2 * lane_numbers() % LANES - (lane_numbers() >= LANES / 2);
    const vector mixed = select_f32(lane_numbers() % 2 != 0, load_f32(from + (LANES - 1) * sizeof(number)), load_f32(from));
    return PICK(mixed, mixed, picks);
}

/* Likewise for only `count` of them, and zeros. */
INLINE vector load_few(const char *from, const int spacing, mask count) {
    const vbool first = load_marked(from, lane_numbers() < spacing * (count - 1) + 1);
    if (spacing == 1) return (vector)first;
    const vbool both[] = {first, load_marked(from + sizeof first, lane_numbers() + LANES < 2 * count - 1)};
    return load_spaced((const char *)both, 2);
}

/* Each may overrun by part of a vector, which the next one writes over. */
OUTLINE void pack_columns(const layout *given, char *to, i64 pitch, const char *from, i64 length, i64 step) {
    for (i64 j = 0; j < given->columns; j++, to += pitch * sizeof(strip), from += given->b_column)
        for (i64 k = 0; k < length; k += LANES) store_f32(to + k * sizeof(number), fetch_bf16(from, step, k, length));
}

#define EACH_DOT(columns) UNROLLED for (int r = 0; r < NARROW_ROWS; r++) UNROLLED for (int j = 0; j < columns; j++)

#include "../loops/dot_tile.2f62db79.h"
#include "../loops/list_terms.5e97ff65.h"
#include "../loops/list_lines.02cd1a79.h"
INLINE void fetch_next_slab(block *task) {
    if (__builtin_expect(task->lines_left < LINES_A_RUN, 1)) return;
    UNROLLED for (int k = 0; k < LINES_A_RUN; k++) __builtin_prefetch((char *)(task->next_slab + task->lines[k]), 0, 2);
    task->lines += LINES_A_RUN, task->lines_left -= LINES_A_RUN;
}

#include "../loops/sum_broad_tile.9792a714.h"
#include "../loops/sum_terms.7a53a97a.h"
#include "../loops/fetch_targets.45332a00.h"
INLINE void finish(const convolution *job, const i64 *starts, strip *sums, i64 rows, i64 column) {
    const i64 columns = job->given->columns, step = job->given->z_column, used = MIN(COLUMNS, columns - column);
    char *z = job->data[Z] + column * step;
    LET(2, vector, bias, fetch_f32(job->data[BIAS], job->given->bias_column, column + u * LANES, columns));
    if (step == 2 && used == COLUMNS) {
        for (i64 r = 0; r < rows; r++) EACH(2, store_bf16(z + starts[r] + u * LANES * 2, sums[r].half[u] + bias[u]));
        return;
    }
    if (step == 2 && used > 8) {
        for (i64 r = 0; r < rows; r++) EACH(2, put_bf16(z + starts[r], 2, u * LANES, used, sums[r].half[u] + bias[u]));
        return;
    }
    /* A column at a time, since its rows are likely to be neighbours. */
    char tile[ROWS][COLUMNS * 2];
    i64 at[ROWS];
    UNROLLED for (int r = 0; r < ROWS; r++) {
        const i64 own = MIN(r, rows - 1);
        at[r] = starts[own];
        EACH(2, store_bf16(tile[r] + u * LANES * 2, sums[own].half[u] + bias[u]));
    }
    for (i64 j = 0; j < used; j++)
        UNROLLED for (int r = 0; r < ROWS; r++) __builtin_memcpy(z + j * step + at[r], tile[r] + j * 2, 2);
}

enum { PIXEL_VECTORS = 4, PIXEL_COLUMNS = 3 };
#define EACH_VECTOR(columns) UNROLLED for (int j = 0; j < columns; j++) UNROLLED for (int v = 0; v < PIXEL_VECTORS; v++)

#include "../loops/pixel_tile.b5218ad8.h"
/* Sums and ends all the columns, for the vectors of targets that start at these places. */
OUTLINE void sum_pixels(block *task, const char *const *a, char *const *z, i64 count) {
    const layout *given = task->job->given;
    const axis *line = given->axes + AXES - 1;
    const bool is_dense = line->a_target == sizeof(number);
    const i64 step = line->target_step * line->z;
    for (i64 first = 0, columns; first < task->columns; first += columns) {
        const char *panel = (const char *)task->panels + first * sizeof(number);
        union { vector of[PIXEL_COLUMNS][PIXEL_VECTORS]; strip all[PIXEL_COLUMNS * PIXEL_VECTORS / 2]; } sums;
        switch (columns = task->columns - first == 4 ? 2 : MIN(PIXEL_COLUMNS, task->columns - first)) {
        case 1: is_dense ? pixel_tile(1, 1, sums.of, a, panel, task->terms, count) : pixel_tile(1, 2, sums.of, a, panel, task->terms, count); break;
        case 2: is_dense ? pixel_tile(2, 1, sums.of, a, panel, task->terms, count) : pixel_tile(2, 2, sums.of, a, panel, task->terms, count); break;
        case 3: is_dense ? pixel_tile(3, 1, sums.of, a, panel, task->terms, count) : pixel_tile(3, 2, sums.of, a, panel, task->terms, count); break;
        }
        carry(sums.all, columns * PIXEL_VECTORS / 2, task->held, task->level_size, task->slab, task->is_last);
        task->held += columns * PIXEL_VECTORS / 2;
        for (i64 j = 0, column = task->left + first; task->is_last && j < columns; j++, column++) {
            const vector bias = load_one_f32(task->job->data[BIAS] + column * given->bias_column);
            for (int v = 0; v < PIXEL_VECTORS; v++) {
                char *to = z[v] + column * given->z_column, lanes[LANES * 2];
                store_bf16(step == 2 ? to : lanes, sums.of[j][v] + bias);
                if (step != 2) UNROLLED EACH_LANE __builtin_memcpy(to + lane * step, lanes + lane * 2, 2);
            }
        }
    }
}

#include "../loops/kernel.c83a09fe.h"
