/* both_signs(float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, larger_f32(splat_f32(0.0f), in_x[u]));
    EACH(4, out0[u] = v1[u]);
    LET(4, vf32, v2, -in_x[u]);
    LET(4, vf32, v3, larger_f32(splat_f32(0.0f), v2[u]));
    EACH(4, out1[u] = v3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    nf_operand z1_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[4], z0_edges[2][4];
        vf32 z1[4], z1_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, x0, load_f32(x0_at + MIN(edge * end + u * LANES, tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, z0_edges[edge], z1_edges[edge]);
        }
        x0_at += start * x0_tile.step;
        for (int64_t i = start; i < end; i += group) {
            if (__builtin_expect(!!tile.ahead, 0))
                for (int k = 0; k < 1; k++) fetch_ahead(tile.ahead + k, r, i, group);
            LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
            x0_at += group * x0_tile.step;
            STEP(body)(x0, z0, z1);
            if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
            else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
            EACH(4, store_f32(z1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z1_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 2, 0, (const int[]){0, 1, 2}, step0_run},
    },
};
