/* copy(uint64) -> uint64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vu64 in_x[4], vu64 out0[4]) {
    EACH(4, out0[u] = in_x[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu64 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u64(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 8, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 8, 8);
        vu64 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vu64, x0, load_u64(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 1; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vu64, x0, load_u64(x0_next + u * LANES * 8));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, z0);
                    if (streams) EACH(4, stream_u64(z0_at + (i + u * LANES) * 8, z0[u]));
                    else EACH(4, store_u64(z0_at + (i + u * LANES) * 8, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vu64, x0, load_u64(x0_at + i * x0_tile.step));
            STEP(body)(x0, z0);
            store_u64(z0_at + i * 8, z0[0]);
        }
        if (start) store_u64(z0_at, z0_edges[0]);
        if (i < tile.n) store_u64(z0_at + (tile.n - LANES) * 8, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 4,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .is_copy = true,
    .arrays = (const nf_array[]){{8, false}, {8, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};
