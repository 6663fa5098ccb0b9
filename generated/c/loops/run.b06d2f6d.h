static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const nf_operand x7_tile = operands[7];
    const nf_operand x8_tile = operands[8];
    const nf_operand z0_tile = operands[9];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vbool x3 = LOAD_OR_SPLAT(bool, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vbool x6 = LOAD_OR_SPLAT(bool, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        const vf32 x8 = LOAD_OR_SPLAT(f32, x8_tile, at);
        vf32 z0;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &x8, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 8,
    .array_count = 3, .temporary_count = 13, .step_count = 11,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 3, (const int[]){0, 1, 3, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 6}, step1_run},
        {NF_MAP_SLICES, 6, 2, 2, 0, (const int[]){3, 4, 7, 8}, step2_run},
        {NF_REDUCE, 6, 4, 0, 1, (const int[]){0, 7, 1, 8, 9}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 10}, step4_run},
        {NF_MAP_SLICES, 10, 1, 1, 0, (const int[]){3, 11}, step5_run},
        {NF_REDUCE, 10, 2, 0, 1, (const int[]){0, 11, 12}, step6_along, step6_across, step6_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 13}, step7_run},
        {NF_MAP_SLICES, 13, 1, 1, 0, (const int[]){4, 14}, step8_run},
        {NF_REDUCE, 13, 2, 0, 1, (const int[]){1, 14, 15}, step9_along, step9_across, step9_merge},
        {NF_MAP_SLICES, -1, 9, 1, 0, (const int[]){6, 9, 5, 10, 12, 3, 13, 15, 4, 2}, step10_run},
    },
};
