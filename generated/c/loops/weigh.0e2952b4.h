/* A query that sees no key gets weights of 0, here and in `normalise`. */
INLINE strip exponentiate_below(strip peak, strip *scores, i64 count, number scale) {
    EACH(2, peak.half[u] = select_f32((vbool)(peak.half[u] == HIDDEN), (vector){0}, peak.half[u]));
    return exponentiate(scores, count, &peak, scale);
}

INLINE void normalise(strip total, strip *scores, i64 count) {
    LET(2, vector, share, select_f32((vbool)(total.half[u] == 0), (vector){0}, 1 / total.half[u]));
    for (i64 j = 0; j < count; j += 2) EACH(4, scores[j + u / 2].half[u % 2] *= share[u % 2]);
}

/* Fills h->weights, up to h->reach, for `count` queries from `first`. */
static void weigh(head *h, i64 first, i64 count) {
    strip *scores = h->weights;
    const stretch mixed = find_reach(h, first, count);
    const i64 reach = h->reach;
    number scale = h->scale;
    compare(h, scores, h->of[KEYS], from(h->of[QUERIES], first, 0), count, h->shape->width);
    if (h->is_biased) {
        for (i64 j = 0; j < reach; j++) EACH(2, scores[j].half[u] = fma_f32(scores[j].half[u], splat_f32(scale), load_one_f32(h->biases + j)));
        scale = 1;
    }
    if (mixed.start < mixed.end) add_mask(h, as_matrix(scores), first, count, mixed);
    EACH(2, scores[reach].half[u] = splat_f32(HIDDEN));
    normalise(exponentiate_below(largest(scores, reach), scores, reach, scale), scores, reach);
}

