/* equal_shares(float32, float32, 3) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_whole[4], const vf32 in_count[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, in_whole[u] / in_count[u]);
    EACH(4, out0[u] = v1[u]);
    EACH(4, out1[u] = v1[u]);
    EACH(4, out2[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand z0_tile = operands[2];
    nf_operand z1_tile = operands[3];
    nf_operand z2_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        char *z2_at = z2_tile.data + r * z2_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4) && is_aligned(z2_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        vf32 z2[4], z2_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, x1, z0_edges, z1_edges, z2_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 2; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, x1, z0, z1, z2);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    if (streams) EACH(4, stream_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                    else EACH(4, store_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            STEP(body)(x0, x1, z0, z1, z2);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
            store_f32(z2_at + i * 4, z2[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
        if (start) store_f32(z2_at, z2_edges[0]);
        if (i < tile.n) store_f32(z2_at + (tile.n - LANES) * 4, z2_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 10,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 3, 0, (const int[]){1, 0, 2, 3, 4}, step0_run},
    },
};
