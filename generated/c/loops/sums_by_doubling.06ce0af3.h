#define CHANNEL(i) (vbool)load_f32(t.channels + (i))

/* The load stays whole: a masked one is a hundred times slower on a page of margin that nothing has touched. */
INLINE vector only_where(const f32 *at, vbool is_inside) {
    vector terms = load_f32(at);
    HOLD(terms);
    return (vector)((vbool)terms & is_inside);
}

/* The terms `distance` places before or after each of a vector. */
INLINE vector before(const tile *t, const f32 *at, vbool channel, int64_t distance) {
    return only_where(at - distance * t->step, channel > (mask)(distance - 1));
}

INLINE vector after(const tile *t, const f32 *at, vbool channel, int64_t distance) {
    return only_where(at + distance * t->step, channel < (mask)(t->n - distance));
}

/* For a wide radius. Sums of `run` terms that end and start at each place are doubled in turn, and
 * each binary digit of the radius takes a pair of them. */
OUTLINE const f32 *sums_by_doubling(const tile *given, const f32 *terms) {
    const tile t = *given;
    f32 *sums = (f32 *)(t.buffers + BUFFERS * t.room), *ending = sums + t.room / WIDEST, *starting = ending + t.room / WIDEST;
    const f32 *so_far = terms, *left = terms, *right = terms;
    const int64_t last = (t.size - 1) & -LANES;
    for (int64_t run = 1, distance = 1;; run *= 2, left = ending, right = starting) {
        if (t.radius & run) {
            for (int64_t i = 0; i <= last; i += LANES)
                store_f32(sums + i, load_f32(so_far + i) + (before(&t, left + i, CHANNEL(i), distance) + after(&t, right + i, CHANNEL(i), distance)));
            so_far = sums, distance += run;
        }
        if (distance > t.radius) return sums;
        for (int64_t i = 0, j = last; j >= 0; i += LANES, j -= LANES) {
            store_f32(starting + i, load_f32(right + i) + after(&t, right + i, CHANNEL(i), run));
            store_f32(ending + j, load_f32(left + j) + before(&t, left + j, CHANNEL(j), run));
        }
    }
}

