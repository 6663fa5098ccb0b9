/* add(float16, float16) -> float16 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] + in_y[u]);
    EACH(4, out0[u] = v1[u]);
}

INLINE void STEP(run_rows)(const nf_operand *operands, const nf_tile *given, const int broadcast) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    if (broadcast == 0) x0_tile.step = 0;
    nf_operand x1_tile = operands[1];
    if (broadcast == 1) x1_tile.step = 0;
    nf_operand z0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu16 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u16(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu16 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u16(x1_at));
            x1_at = (char *)x1_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 2, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 2, 2);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f16(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f16(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            STEP(body)(x0, x1, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 2; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf32, x0, load_f16(x0_next + u * LANES * 2));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f16(x1_next + u * LANES * 2));
                    x1_next += group * x1_tile.step;
                    STEP(body)(x0, x1, z0);
                    if (streams) EACH(4, stream_f16(z0_at + (i + u * LANES) * 2, z0[u]));
                    else EACH(4, store_f16(z0_at + (i + u * LANES) * 2, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f16(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f16(x1_at + i * x1_tile.step));
            STEP(body)(x0, x1, z0);
            store_f16(z0_at + i * 2, z0[0]);
        }
        if (start) store_f16(z0_at, z0_edges[0]);
        if (i < tile.n) store_f16(z0_at + (tile.n - LANES) * 2, z0_edges[1]);
    }
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    if (!operands[0].step) return STEP(run_rows)(operands, tile, 0);
    if (!operands[1].step) return STEP(run_rows)(operands, tile, 1);
    STEP(run_rows)(operands, tile, -1);
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 7,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{2, false}, {2, false}, {2, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};
