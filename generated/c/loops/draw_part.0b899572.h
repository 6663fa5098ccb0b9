/* Draws the flagged elements of a tile again. */
OUTLINE void redraw(const draw_job *job, int64_t start, int count, result *z, mask *flags, const nf_operand *inputs) {
    _Alignas(64) word words[ROWS][TILE], blocks[TILE][IN_BLOCK];
    _Alignas(64) char staged[INPUTS + 1][8 * TILE];
    nf_operand packed[INPUTS + 1];
    result results[TILE];
    u64 counters[TILE];
    int places[TILE], left = 0;
    for (int i = 0; i < count; i++) places[left] = i, left -= flags[i];
    for (int attempt = 1; left && attempt < 100; attempt++) {
        const int padded = ROUND_UP(left, MAX(GROUP, PHILOX_BATCH));
        for (int i = left; i < padded; i++) places[i] = places[0];
        for (int i = 0; i < padded; i++) counters[i] = (u64)(start + places[i]) / IN_BLOCK;
        for (int row = 0; row < ROWS; row++) {
            philox(blocks, padded, counters, 0, job->stream << 32 | (attempt * ROWS + row), &job->keys);
            for (int i = 0; i < padded; i++) words[row][i] = blocks[i][(unsigned)places[i] % IN_BLOCK];
        }
        EACH_INPUT {
            packed[k] = inputs[k];
            if (!inputs[k].step) continue;
            packed[k].data = staged[k];
            for (int i = 0; i < padded; i++) __builtin_memcpy(staged[k] + i * sizes[k], inputs[k].data + places[i] * sizes[k], sizes[k]);
        }
        map_tile(results, flags, left, words, packed);
        count = left, left = 0;
        for (int i = 0; i < count; i++) z[places[i]] = results[i], places[left] = places[i], left -= flags[i];
    }
}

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
        if (map_tile(z, flags, count, words, inputs)) redraw(job, start, count, z, flags, inputs);
        if (z == last) __builtin_memcpy(job->z + start, last, count * sizeof(result));
    }
}

