/* key_of(int16, int16, True) -> uint16, bool */
#define WIDEST 2
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vi16 in_x[4], vu16 out0[4], vbool out1[4]) {
    EACH(4, out0[u] = (vu16)in_x[u]);
    LET(4, vbool, v1, CONVERT(in_x[u] == in_x[u], vbool));
    EACH(4, out1[u] = v1[u]);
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
        vu16 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u16(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 2, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 2, 2) && is_aligned(z1_at + start * 1, 1);
        vu16 z0[4], z0_edges[4];
        vbool z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vi16, x0, load_i16(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 1; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vi16, x0, load_i16(x0_next + u * LANES * 2));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, z0, z1);
                    if (streams) EACH(4, stream_u16(z0_at + (i + u * LANES) * 2, z0[u]));
                    else EACH(4, store_u16(z0_at + (i + u * LANES) * 2, z0[u]));
                    write_four_bools(z1_at + i, z1, streams);
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vi16, x0, load_i16(x0_at + i * x0_tile.step));
            STEP(body)(x0, z0, z1);
            store_u16(z0_at + i * 2, z0[0]);
            store_bool(z1_at + i * 1, z1[0]);
        }
        if (start) store_u16(z0_at, z0_edges[0]);
        if (i < tile.n) store_u16(z0_at + (tile.n - LANES) * 2, z0_edges[1]);
        if (start) store_bool(z1_at, z1_edges[0]);
        if (i < tile.n) store_bool(z1_at + (tile.n - LANES) * 1, z1_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 2,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{2, false}, {2, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 2, 0, (const int[]){0, 1, 2}, step0_run},
    },
};
