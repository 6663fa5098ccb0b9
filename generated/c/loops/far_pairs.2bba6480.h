/* The terms `distance` places to either side. */
INLINE vector pair(const tile *t, const f32 *at, vbool channel, int64_t distance) {
    const vbool before = (vbool)load_f32(at - distance * t->step) & (channel > (mask)(distance - 1));
    const vbool after = (vbool)load_f32(at + distance * t->step) & (channel < (mask)(t->n - distance));
    return (vector)before + (vector)after;
}

static vector far_pairs(const tile *t, const f32 *at, vbool channel, int64_t first, int64_t count) {
    if (count > LONGEST_RUN)
        return far_pairs(t, at, channel, first, count / 2) + far_pairs(t, at, channel, first + count / 2, count - count / 2);
    vector sum = pair(t, at, channel, first);
    for (int64_t k = 1; k < count; k++) sum += pair(t, at, channel, first + k);
    return sum;
}

