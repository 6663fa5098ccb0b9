/* `block` and `tap` say where the first tile's weights are. */
OUTLINE void single_pixels(slab *s, const series *given, int64_t from, int64_t to, int64_t block, int64_t tap) {
    enum { pixels = 1 };
    const series each = *given;
    const bool is_long = each.along.count * each.across.count > LONGEST_RUN, streams = s->streams;
    tap_axis along = each.along, across = each.across;
    along.count = MIN(along.count, LONGEST_RUN), across.count = MIN(across.count, each.lines_in_run);
    const element *source = s->source + from;
    element *result = s->result + to, *weights = s->weights + block + tap;
    const int64_t bias = s->block_step - BLOCK - tap;
    for (int64_t k = each.tiles.count; k; k--, STEP(source, each.tiles.source), STEP(result, each.tiles.target), STEP(weights, each.tiles.weight)) {
        vector state[pixels][2];
        LET(2, vector, start, IS_GRADIENT ? IDENTITY : ((vector *)(weights + bias))[u]);
        EACH_PIXEL EACH(2, state[p][u] = start[u]);
        fold_run(pixels, state, source, each.pixels.source, weights, along, across);
        if (is_long) {
            vector whole[pixels][2]; /* So that the usual path keeps its state in registers. */
            EACH_PIXEL EACH(2, whole[p][u] = state[p][u]);
            single_pixels_later_runs(whole, given, source, weights);
            EACH_PIXEL EACH(2, state[p][u] = whole[p][u]);
        }
        element *target = result;
        if (streams) EACH_PIXEL { EACH(2, stream_f32(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        else EACH_PIXEL { EACH(2, store_f32(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        if (pixels > 1) fetch(&s->next_sources), fetch(&s->next_targets);
        if (!IS_GRADIENT) continue;
        const element *cell = s->image + (result - s->result);
        EACH_PIXEL { EACH(2, state[p][u] = load_f32(cell + u * LANES)); STEP(cell, each.pixels.target); }
        correlate(pixels, state, source, each.pixels.source, s->sums + (weights - s->weights), each.along, each.across);
    }
}

/* One target, for where there are too few for a block. */
INLINE element fold_one(const element *source, const element *weights, element start, tap_axis along, tap_axis across) {
    vector whole = splat_f32(start), run = IDENTITY;
    for (int64_t i = 0, count = 0; i < across.count; i++, source += across.source, weights += across.weight)
        for (int64_t j = 0; j < along.count; j++) {
            step(&run, (vector[]){load_one_f32(source + j * along.source)}, (const vector *)(weights + j * along.weight), &run);
            if (__builtin_expect(++count == LONGEST_RUN, 0)) merge(&whole, &run, &whole), run = IDENTITY, count = 0;
        }
    merge(&whole, &run, &whole);
    return whole[0];
}

