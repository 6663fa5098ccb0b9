NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 2,
    .array_count = 2, .temporary_count = 3, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {1, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 3}, step1_run},
        {NF_REDUCE, 3, 1, 0, 1, (const int[]){0, 4}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){3, 4, 2, 1}, step3_run},
    },
};
