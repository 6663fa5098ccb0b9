/* Writes `count` copies of each of n dense elements, for a count up to LANES / 2. Returns n, or 0 if they are too few. */
INLINE int64_t stretch(char *to, const char *from, int64_t n, int count) {
    if (n < LANES) return 0;
    vbool picks = {0}, last_picks = {0};
    const int reciprocal = 4096 / count + 1, each = LANES * reciprocal >> 12; /* Exact for up to 64 lanes. */
    EACH_LANE picks[lane] = lane * reciprocal >> 12;
    EACH_LANE last_picks[lane] = LANES - 1 - ((LANES - 1 - lane) * reciprocal >> 12);
    int64_t done = 0;
#pragma GCC unroll 2
    for (; done + LANES <= n; done += each) {
        const vector x = load(from + done * SIZE);
        store(to + done * count * SIZE, PICK(x, x, picks));
    }
    const vector last = load(from + (n - LANES) * SIZE);
    for (; (n - done) * count > LANES; done += each) store(to + done * count * SIZE, PICK(last, last, picks + (mask)(done + LANES - n)));
    store(to + n * count * SIZE - REGISTER, PICK(last, last, last_picks));
    return n;
}

/* Fills up to `stop` with the element in every lane of x. It may spoil what follows, up to `end`. */
INLINE void fill_run(char *to, char *stop, const char *end, vector x) {
    if (end - stop >= REGISTER) {
        do store(to, x);
        while ((to += REGISTER) < stop);
        return;
    }
    for (; stop - to >= REGISTER; to += REGISTER) store(to, x);
    for (; to < stop; to += SIZE) __builtin_memcpy(to, &x, SIZE);
}

