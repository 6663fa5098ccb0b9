static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const nf_operand x7_tile = operands[7];
    const nf_operand z0_tile = operands[8];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vf32 x6 = LOAD_OR_SPLAT(f32, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        vf32 z0;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &length0, &length1, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 13,
    .array_count = 3, .temporary_count = 13, .step_count = 9,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 5}, step1_run},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 5, 6, 7}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){6, 7, 8}, step3_run},
        {NF_MAP_SLICES, 8, 2, 2, 0, (const int[]){6, 5, 9, 10}, step4_run},
        {NF_REDUCE, 8, 3, 0, 1, (const int[]){0, 9, 10, 11}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, 8, 3, 2, 0, (const int[]){6, 5, 11, 12, 13}, step6_run},
        {NF_REDUCE, 8, 4, 0, 2, (const int[]){0, 9, 12, 13, 14, 15}, step7_along, step7_across, step7_merge},
        {NF_MAP_SLICES, -1, 8, 1, 0, (const int[]){8, 6, 5, 11, 14, 7, 15, 1, 2}, step8_run},
    },
};
