NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 7,
    .array_count = 4, .temporary_count = 2, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){0, 4}, step0_run},
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){1, 2, 4, 5}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){5, 3}, step2_run},
    },
};
