/* windows of float32 @ bfloat16 + bias -> bfloat16 */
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
#include "../loops/pack_panels.b21944b0.h"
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
            for (i64 j = 0; j < given->columns; j++) *to++ = fetch_bf16(from + k * step + j * given->b_column, given->b_lane, lane, GROUP);
}

#define EACH_DOT(columns) UNROLLED for (int r = 0; r < NARROW_ROWS; r++) UNROLLED for (int j = 0; j < columns; j++)

#include "../loops/sum_groups.67de95a5.h"
#include "../loops/list_terms.b50472eb.h"
#include "../loops/list_lines.02cd1a79.h"
INLINE void fetch_ahead(block *task) {
    if (__builtin_expect(task->lines_left < LINES_A_RUN, 1)) return;
    UNROLLED for (int k = 0; k < LINES_A_RUN; k++) __builtin_prefetch((char *)(task->next_slab + task->lines[k]), 0, 2);
    task->lines += LINES_A_RUN, task->lines_left -= LINES_A_RUN;
}

#include "../loops/sum_tile.1bbce95f.h"
#include "../loops/sum_terms.518766e9.h"
#include "../loops/fetch_targets.45332a00.h"
INLINE void finish(const convolution *job, const i64 *starts, strip *sums, i64 rows, i64 column) {
    const i64 columns = job->given->columns, step = job->given->z_column, used = MIN(COLUMNS, columns - column);
    char *z = job->data[Z] + column * step;
    LET(2, vector, bias, fetch_f32(job->data[BIAS], job->given->bias_column, column + u * LANES, columns));
    if (step == 2 && used == COLUMNS) {
        for (i64 r = 0; r < rows; r++) EACH(2, store_bf16(z + starts[r] + u * LANES * 2, sums[r].half[u] + bias[u]));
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

#include "../loops/kernel.4e54ffcd.h"
