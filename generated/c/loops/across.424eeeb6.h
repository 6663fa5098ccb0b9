static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand x10_tile = operands[10];
    nf_operand z0_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *x10_at = x10_tile.data + r * x10_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vbool, x0, load_one_bool(x0_at));
        LET(4, vbool, x1, load_one_bool(x1_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x6, load_one_f32(x6_at));
        LET(4, vbool, x7, load_one_bool(x7_at));
        LET(4, vf32, x8, load_one_f32(x8_at));
        LET(4, vf32, x9, load_one_f32(x9_at));
        LET(4, vf32, x10, load_one_f32(x10_at));
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand x10_tile = operands[10];
    nf_operand z0_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *x10_at = x10_tile.data + r * x10_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu8 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u8(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu8 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u8(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu32 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
        }
        vu32 x5_splat[4];
        if (!x5_tile.step) {
            EACH(4, x5_splat[u] = load_one_u32(x5_at));
            x5_at = (char *)x5_splat;
        }
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        vu8 x7_splat[4];
        if (!x7_tile.step) {
            EACH(4, x7_splat[u] = load_one_u8(x7_at));
            x7_at = (char *)x7_splat;
        }
        vu32 x8_splat[4];
        if (!x8_tile.step) {
            EACH(4, x8_splat[u] = load_one_u32(x8_at));
            x8_at = (char *)x8_splat;
        }
        vu32 x9_splat[4];
        if (!x9_tile.step) {
            EACH(4, x9_splat[u] = load_one_u32(x9_at));
            x9_at = (char *)x9_splat;
        }
        vu32 x10_splat[4];
        if (!x10_tile.step) {
            EACH(4, x10_splat[u] = load_one_u32(x10_at));
            x10_at = (char *)x10_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vbool, x0, load_bool(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vbool, x1, load_bool(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vbool, x7, load_bool(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + u % 2 * (tile.n - LANES) * x8_tile.step));
            LET(4, vf32, x9, load_f32(x9_at + u % 2 * (tile.n - LANES) * x9_tile.step));
            LET(4, vf32, x10, load_f32(x10_at + u % 2 * (tile.n - LANES) * x10_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                const char *x5_next = x5_at + i * x5_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                const char *x7_next = x7_at + i * x7_tile.step;
                const char *x8_next = x8_at + i * x8_tile.step;
                const char *x9_next = x9_at + i * x9_tile.step;
                const char *x10_next = x10_at + i * x10_tile.step;
                for (; i < end; i += group) {
                    LET(4, vbool, x0, load_bool(x0_next + u * LANES * 1));
                    x0_next += group * x0_tile.step;
                    LET(4, vbool, x1, load_bool(x1_next + u * LANES * 1));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    LET(4, vf32, x5, load_f32(x5_next + u * LANES * 4));
                    x5_next += group * x5_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    LET(4, vbool, x7, load_bool(x7_next + u * LANES * 1));
                    x7_next += group * x7_tile.step;
                    LET(4, vf32, x8, load_f32(x8_next + u * LANES * 4));
                    x8_next += group * x8_tile.step;
                    LET(4, vf32, x9, load_f32(x9_next + u * LANES * 4));
                    x9_next += group * x9_tile.step;
                    LET(4, vf32, x10, load_f32(x10_next + u * LANES * 4));
                    x10_next += group * x10_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vbool, x0, load_bool(x0_at + i * x0_tile.step));
            LET(4, vbool, x1, load_bool(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            LET(4, vbool, x7, load_bool(x7_at + i * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + i * x8_tile.step));
            LET(4, vf32, x9, load_f32(x9_at + i * x9_tile.step));
            LET(4, vf32, x10, load_f32(x10_at + i * x10_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 37,
    .array_count = 4, .temporary_count = 13, .step_count = 8,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {1, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 5}, step1_run},
        {NF_MAP_SLICES, 5, 1, 1, 0, (const int[]){4, 6}, step2_run},
        {NF_REDUCE, 5, 2, 0, 1, (const int[]){0, 6, 7}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){4, 5, 7, 8, 9}, step4_run},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){0, 8, 9, 1, 10}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, -1, 5, 6, 0, (const int[]){2, 8, 5, 7, 4, 11, 12, 13, 14, 15, 16}, step6_run},
        {NF_MAP_ELEMENTS, -1, 11, 1, 0, (const int[]){11, 12, 1, 0, 8, 9, 10, 13, 14, 15, 16, 3}, step7_run, step7_across},
    },
};
