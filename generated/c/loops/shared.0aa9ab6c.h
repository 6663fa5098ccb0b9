NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 13,
    .array_count = 6, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 6}, step0_run},
        {NF_REDUCE, -1, 4, 0, 2, (const int[]){2, 6, 3, 4, 7, 8}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){0, 7, 8, 5}, step2_run},
    },
};
