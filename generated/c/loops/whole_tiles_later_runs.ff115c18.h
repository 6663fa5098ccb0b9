/* Ends a run of tiles, so that no sum grows long. */
OUTLINE void carry(slab *s) {
    vector *sums = (vector *)s->sums, *totals = (vector *)s->totals;
    for (int64_t k = PIECES(s->width, BLOCK) * s->block_step / LANES; k--;) totals[k] += sums[k], sums[k] = (vector){0};
    s->unsummed = 0;
}

/* Merges into `whole` every run of taps but the first, in runs of runs. */
OUTLINE void whole_tiles_later_runs(vector whole[][2], const series *each, const element *source, element *weights) {
    enum { pixels = PIXELS };
    vector state[pixels][2], earlier[pixels][2];
    tap_axis along = each->along, across = each->across;
    int64_t runs = 1;
    for (int64_t j = 0; j < each->along.count; j += LONGEST_RUN)
        for (int64_t i = j ? 0 : each->lines_in_run; i < each->across.count; i += each->lines_in_run) {
            along.count = MIN(each->along.count - j, LONGEST_RUN), across.count = MIN(each->across.count - i, each->lines_in_run);
            EACH_PIXEL EACH(2, state[p][u] = IDENTITY);
            fold_run(pixels, state, source + i * across.source + j * along.source, each->pixels.source, weights + i * across.weight + j * along.weight, along, across);
            EACH_PIXEL EACH(2, merge(&whole[p][u], &state[p][u], &whole[p][u]));
            if (++runs % LONGEST_RUN) continue;
            EACH_PIXEL EACH(2, merge(runs > LONGEST_RUN ? &earlier[p][u] : (vector[]){IDENTITY}, &whole[p][u], &earlier[p][u]); whole[p][u] = IDENTITY);
        }
    if (runs >= LONGEST_RUN) EACH_PIXEL EACH(2, merge(&earlier[p][u], &whole[p][u], &whole[p][u]));
}

