/* filled_with(0, float64) -> float64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(vf64 out0[4]) {
    EACH(4, out0[u] = splat_f64(0.0));
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand z0_tile = operands[0];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *z0_at = z0_tile.data + r * z0_tile.row;
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 8, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 8, 8);
        vf64 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            STEP(body)(z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                for (; i < end; i += group) {
                    STEP(body)(z0);
                    if (streams) EACH(4, stream_f64(z0_at + (i + u * LANES) * 8, z0[u]));
                    else EACH(4, store_f64(z0_at + (i + u * LANES) * 8, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            STEP(body)(z0);
            store_f64(z0_at + i * 8, z0[0]);
        }
        if (start) store_f64(z0_at, z0_edges[0]);
        if (i < tile.n) store_f64(z0_at + (tile.n - LANES) * 8, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 2,
    .array_count = 1, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 0, 1, 0, (const int[]){0}, step0_run},
    },
};
