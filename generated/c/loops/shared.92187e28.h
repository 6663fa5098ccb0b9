NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 9,
    .array_count = 3, .temporary_count = 8, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 4}, step1_run},
        {NF_MAP_SLICES, 4, 1, 1, 0, (const int[]){3, 5}, step2_run},
        {NF_REDUCE, 4, 2, 0, 1, (const int[]){0, 5, 6}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 4, 4, 0, (const int[]){1, 3, 4, 6, 7, 8, 9, 10}, step4_run},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){7, 0, 8, 9, 10, 2}, step5_run, step5_across},
    },
};
