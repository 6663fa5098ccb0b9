NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 2, .temporary_count = 5, .step_count = 4,
    .is_map = false, .counts_positions = true, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 3, (const int[]){0, 2, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 5}, step1_run},
        {NF_REDUCE, 5, 1, 0, 1, (const int[]){0, 6}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){5, 6, 4, 1}, step3_run},
    },
};
