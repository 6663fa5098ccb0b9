/* `block` and `tap` say where the first tile's weights are. */
OUTLINE void whole_tiles(slab *s, const series *given, int64_t from, int64_t to, int64_t block, int64_t tap) {
    enum { pixels = PIXELS };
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
            whole_tiles_later_runs(whole, given, source, weights);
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

