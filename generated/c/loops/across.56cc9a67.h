INLINE void step1_body(const vf32 t3[4], vf32 out0[4]) {
    EACH(4, out0[u] = t3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vf32, x0, load_one_f32(x0_at));
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[4], z0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            STEP(body)(x0, z0_edges[edge]);
        }
        for (int64_t i = start; i < end; i += group) {
            STEP(body)(x0, z0);
            if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
        }
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[4], z0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, x0, load_f32(x0_at + MIN(edge * end + u * LANES, tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, z0_edges[edge]);
        }
        x0_at += start * x0_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
            x0_at += group * x0_tile.step;
            STEP(body)(x0, z0);
            if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
        }
    }
}

