/* windows of float32 @ float32 + bias -> float32 */
#include <device.h>

typedef f32 Element;
enum { AXES = 4, SIDE = 64, ACROSS = 16, EACH = SIDE / ACROSS, THREADS = ACROSS * ACROSS, RUN = 32, RUNS = 16 };

/* Along one axis, targets whose sums are over the same taps. `a` is where the first of each meet. */
typedef struct { i64 target, targets, tap, taps, a; } span;

typedef struct {
    i64 targets, taps, slab, spans;
    i64 target_step, tap_step; /* Between the members of a span, */
    i64 a_target, a_tap;       /* and the bytes that those steps move in a. */
    i64 b, z;                  /* Strides. */
} axis;

typedef struct {
    i64 work, columns, block_rows, block_bytes, b_column, z_column, bias_column;
    i64 is_narrow;   /* Whether vectors run along the taps, on the innermost of their axes. */
    i64 order[AXES]; /* The axes of the taps as they are packed, outermost first. */
    axis axes[AXES];
} layout;

struct Arguments {
    const char *a, *b;
    char *z;
    const char *bias;
    const layout *table;
    const i64 *tile_ends; /* For each choice of a span along every axis, the row tiles so far. */
    i64 choices, piece, z_piece, z_column, z_steps[AXES];
};

/* Neighbouring threads take the neighbours in memory: along the side of a tile, or along its run. */
DEVICE void locate(int index, bool is_along_side, int &place, int &term) {
    place = is_along_side ? index % SIDE : index / RUN, term = is_along_side ? index / SIDE : index % RUN;
}

#define EACH_SUM UNROLLED for (int i = 0; i < EACH; i++) UNROLLED for (int j = 0; j < EACH; j++)

KERNEL(convolve, Arguments, THREADS) {
    __shared__ Element a[RUN][SIDE + 1], b[RUN][SIDE + 1];
    __shared__ i64 a_rows[SIDE], z_rows[SIDE], a_terms[RUN], b_terms[RUN];
    __shared__ span spans[AXES];
    const layout &table = *given.table;
    const int thread = threadIdx.x;
    const i64 column_tiles = (table.columns + SIDE - 1) / SIDE, tile = blockIdx.x / column_tiles, left = blockIdx.x % column_tiles * SIDE;
    const i64 choice = count_below(given.tile_ends, given.choices, tile + 1), top = (tile - (choice ? given.tile_ends[choice - 1] : 0)) * SIDE;
    if (thread == 0) {
        const span *all = (const span *)(&table + 1);
        i64 rest = choice;
        ROLLED for (int k = 0; k < AXES; all += table.axes[k++].spans) spans[k] = all[rest % table.axes[k].spans], rest /= table.axes[k].spans;
    }
    __syncthreads();
    i64 rows = 1, terms = 1;
    UNROLLED for (int k = 0; k < AXES; k++) rows *= spans[k].targets, terms *= spans[k].taps;
    if (thread < SIDE) {
        i64 rest = smaller(top + thread, rows - 1), a_row = 0, z_row = blockIdx.y * given.z_piece;
        ROLLED for (int k = AXES - 1; k >= 0; rest /= spans[k--].targets) {
            const i64 at = rest % spans[k].targets;
            a_row += spans[k].a + at * table.axes[k].a_target;
            z_row += (spans[k].target + at * table.axes[k].target_step) * given.z_steps[k];
        }
        a_rows[thread] = a_row, z_rows[thread] = z_row;
    }

    const int row = thread % ACROSS, column = thread / ACROSS;
    const i64 end = smaller((blockIdx.y + 1) * given.piece, terms);
    Element sums[EACH][EACH] = {}, runs[EACH][EACH] = {};
    ROLLED for (i64 done = blockIdx.y * given.piece; done < end; done += RUN) {
        const int count = smaller<i64>(end - done, RUN);
        if (thread < count) {
            i64 rest = done + thread, a_term = 0, b_term = 0;
            ROLLED for (int order = AXES - 1; order >= 0; order--) {
                const int k = table.order[order];
                const i64 at = rest % spans[k].taps;
                rest /= spans[k].taps;
                a_term += at * table.axes[k].a_tap, b_term += (spans[k].tap + at * table.axes[k].tap_step) * table.axes[k].b;
            }
            a_terms[thread] = a_term, b_terms[thread] = b_term;
        }
        __syncthreads();
        UNROLLED for (int turn = 0; turn < RUN * SIDE / THREADS; turn++) {
            int place, term;
            locate(turn * THREADS + thread, false, place, term);
            if (term < count) a[term][place] = load<Element>(given.a + (a_rows[place] + a_terms[term]));
            locate(turn * THREADS + thread, false, place, term);
            if (term < count) b[term][place] = load<f32>(given.b + (smaller(left + place, table.columns - 1) * table.b_column + b_terms[term]));
        }
        __syncthreads();
        Element run[EACH][EACH] = {};
        _Pragma("unroll 4") for (int k = 0; k < count; k++) EACH_SUM run[i][j] = fused(a[k][row + i * ACROSS], b[k][column + j * ACROSS], run[i][j]);
        EACH_SUM runs[i][j] += run[i][j];
        if ((done + RUN) % (RUN * RUNS) == 0) EACH_SUM sums[i][j] += runs[i][j], runs[i][j] = 0;
    }
    __syncthreads();
    EACH_SUM {
        const i64 own = left + column + j * ACROSS;
        if (top + row + i * ACROSS >= rows || own >= table.columns) continue;
        const Element bias = blockIdx.y ? 0 : load<Element>(given.bias + own * table.bias_column);
        store<f32>(given.z + (z_rows[row + i * ACROSS] + own * given.z_column), 0, sums[i][j] + runs[i][j] + bias);
    }
}
