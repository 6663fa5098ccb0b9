/* The weights and the bias of BLOCK planes, whose channels go round `cycle` from `channel` on. */
static void pack(element *packed, const job *work, span cycle, int64_t channel) {
    const int64_t taps = work->along[0].taps * work->along[1].taps;
    for (int64_t tap = 0; tap < taps + !IS_GRADIENT; tap++, packed += BLOCK) {
        const element *row = tap < taps ? (element *)work->data[WEIGHTS] + tap * work->shape->channels : (element *)work->data[BIAS];
        if (channel + BLOCK <= cycle.end) EACH(2, ((vector *)packed)[u] = load_f32(row + channel + u * LANES));
        else if (cycle.first + 1 == cycle.end) EACH(2, ((vector *)packed)[u] = splat_f32(row[channel]));
        else for (int64_t k = 0, c = channel; k < BLOCK; k++, c = c + 1 < cycle.end ? c + 1 : cycle.first) packed[k] = row[c];
    }
}

