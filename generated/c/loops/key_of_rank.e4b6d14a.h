typedef mask key;
typedef vbool keys;
typedef struct { key low, high; } band;
typedef struct { u32 digits; key position; } record;

#define HIGHEST INT32_MAX
#define LOWEST INT32_MIN
#define EVERY_KEY (band){LOWEST, HIGHEST}
#define load_keys load_i32
#define store_keys store_i32
#define splat_key splat_i32

enum { FEW = 32, MOST_SAMPLES = 64, MOST_COUNTED = 96 };

INLINE int64_t sum_of(keys x) {
#pragma GCC unroll 4
    for (int distance = LANES / 2; distance; distance /= 2) x += swap_bool(x, distance);
    return x[0];
}

INLINE void pad(key *x, int64_t n) { store_keys(x + n, splat_key(HIGHEST)); }

/* Each key's place in a stable sort, by counting the keys that go before it. */
static void count_ranks(key *x, int n, key *ranks) {
    pad(x, n);
    for (int i = 0; i < n; i += LANES) {
        const keys own = load_keys(x + i);
        keys rank = splat_key(i);
        int j = 0;
#pragma GCC unroll 4
        for (; j < i; j++) rank += splat_key(x[j]) > own;
        for (; j < MIN(i + LANES, n); j++) rank -= (splat_key(x[j]) < own) | ((splat_key(x[j]) == own) & (lane_numbers() > (key)(j - i)));
#pragma GCC unroll 4
        for (; j < n; j++) rank -= splat_key(x[j]) < own;
        store_keys(ranks + i, rank);
    }
}

/* The same for each lane of n vectors. */
INLINE void count_ranks_abreast(const keys *x, int n, keys *ranks) {
    for (int i = 0; i < n; i++) {
        keys rank = splat_key(i);
        for (int j = 0; j < i; j++) {
            const vbool overtakes = x[i] < x[j];
            rank += overtakes, ranks[j] -= overtakes;
        }
        ranks[i] = rank;
    }
}

INLINE void sort_few(key *x, int n, key sorted[MOST_SAMPLES]) {
    key ranks[MOST_SAMPLES];
    count_ranks(x, n, ranks);
    for (int i = 0; i < n; i++) sorted[ranks[i]] = x[i];
}

/* Sampling */

INLINE int sample_size(int64_t n) { return n < 512 ? 16 : n < 4096 ? 32 : MOST_SAMPLES; }

/* Evenly spread, but for a jitter that keeps it out of step with periodic data. */
INLINE int64_t sample_place(int k, int64_t gap) { return k * gap + (((k + 1) * 40503 & 0xFFFF) * gap >> 16); }

/* A band that should hold ranks `first` to `last` of n, with some standard deviations to spare. */
static band band_around(key *sample, int size, int64_t n, int64_t first, int64_t last, float deviations) {
    key sorted[MOST_SAMPLES];
    sort_few(sample, size, sorted);
    const float each = 1.0f / n, p = (first + 0.5f) * each, q = MIN((last + 0.5f) * each, 1);
    const float low = p * size - 1 - deviations * __builtin_sqrtf(size * MAX(p * (1 - p), 0));
    const float high = q * size + 1 + deviations * __builtin_sqrtf(size * q * (1 - q));
    return (band){low < 0 ? LOWEST : sorted[(int)low], high >= size ? HIGHEST : sorted[(int)high]};
}

/* Selecting */

INLINE int64_t count_through(const key *x, int64_t n, key limit) {
    keys above = {0};
    for (int64_t i = 0; i < n; i += LANES) above -= load_keys(x + i) > limit;
    return MIN(PIECES(n, LANES) * LANES - sum_of(above), n);
}

INLINE int64_t count_below(const key *x, int64_t n, key limit) { return limit == LOWEST ? 0 : count_through(x, n, limit - 1); }

/* What to split the keys by: a sampled band; if that stalls, one key; then, the middle of their range. */
static band choose_split(const key *x, int64_t n, int64_t rank, band range, int stalls) {
    if (stalls) {
        const key one = stalls % 2 ? x[n / 2] : (range.low & range.high) + ((range.low ^ range.high) >> 1);
        return (band){one, one};
    }
    key sample[MOST_SAMPLES + LANES];
    const int size = sample_size(n);
    for (int k = 0; k < size; k++) sample[k] = x[sample_place(k, n / size)];
    const band guess = band_around(sample, size, n, rank, rank, 0.5f);
    return (band){MAX(guess.low, range.low), MIN(guess.high, range.high)};
}

/* The key of a rank, among keys that lie in `range`. It pads x, and otherwise leaves it as it was. */
static key key_of_rank(key *x, key *spare, int64_t n, int64_t rank, band range) {
    pad(x, n);
    for (int stalls = 0; n > FEW && range.low < range.high;) {
        const band split = choose_split(x, n, rank, range, stalls);
        const int64_t below = count_below(x, n, split.low), through = count_through(x, n, split.high);
        int64_t left;
        if (rank < below) range.high = split.low - 1, left = below;
        else if (rank >= through) range.low = split.high + 1, left = n - through, rank -= through;
        else range = split, left = through - below, rank -= below;
        stalls = left > n - n / 8 ? stalls + 1 : 0;
        if (left == n || range.low == range.high) continue;
        for (int64_t i = 0, kept = 0; i < n; i += LANES) {
            const keys part = load_keys(x + i);
            kept += store_marked(spare + kept, part, ~((part < range.low) | (part > range.high)));
        }
        pad(x = spare, n = left);
    }
    if (range.low == range.high) return range.low;
    key sorted[MOST_SAMPLES];
    sort_few(x, n, sorted);
    return sorted[rank];
}

enum { SIZE = 4, TASK = 1 << 13, MOST_PIECES = 64, CHUNK = 64, FETCHED = 2048, SHORT = 32 };
typedef vf32 element;

