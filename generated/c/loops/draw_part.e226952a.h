static void draw_part(void *context, int64_t part, char *workspace) {
    const draw_job *job = context;
    _Alignas(64) word words[ROWS][TILE];
    _Alignas(64) char staged[INPUTS + 1][8 * TILE];
    _Alignas(64) result last[TILE];
    nf_operand inputs[INPUTS + 1];
    _Alignas(64) mask flags[TILE];
    for (int64_t start = part * TASK, end = MIN(start + TASK, job->count); start < end; start += TILE) {
        const int count = MIN(TILE, end - start), padded = ROUND_UP(count, GROUP);
        for (int row = 0; row < ROWS; row++)
            philox(words[row], ROUND_UP(PIECES(padded, IN_BLOCK), PHILOX_BATCH), 0, start / IN_BLOCK, job->stream << 32 | row, &job->keys);
        EACH_INPUT inputs[k] = input_of(job, k, start, padded, staged[k]);
        result *const z = count == padded ? job->z + start : last;
        map_tile(z, flags, count, words, inputs);
        if (z == last) __builtin_memcpy(job->z + start, last, count * sizeof(result));
    }
}

