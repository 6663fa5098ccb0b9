/* Selection, ascending: float32 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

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

enum { SIZE = 4, TASK = 1 << 13, MOST_PIECES = 64, CHUNK = 64, SHORT = 32 };
typedef vf32 element;

/* Ranks `first` to `last` are wanted. `room` is the length of each array of keys.
 * Strides are in bytes, and only short rows may have gaps. */
typedef struct {
    int64_t rows, x_row, x_step, n, first, last, room, shares_rows, spreads_nan;
} layout;

typedef struct {
    layout at;
    const char *x;
    char *values, *next_values;
    int64_t rows_per_task;
} job;

/* What a pass over a row found: the keys below the band are only counted. */
typedef struct {
    int64_t below, within;
    bool has_nan;
} census;

typedef struct {
    const char *x;
    int64_t n, k;
    key *kept, *spare, *positions;
    band wanted;
    int64_t piece;
    census *pieces;
} sieve;

INLINE void key_body(const vf32 x[1], vi32 z[1]) {
    LET(1, vbool, v1, CONVERT(x[u] != x[u], vbool));
    LET(1, vf32, v2, x[u] + splat_f32(0.0f));
    LET(1, vi32, v3, (vi32)v2[u] >> 31);
    LET(1, vu32, v4, (vu32)v3[u] >> 1);
    LET(1, vi32, v5, (vi32)v2[u] ^ (vi32)v4[u]);
    LET(1, vi32, v6, select_i32(v1[u], splat_i32(0x7fffffff), v5[u]));
    EACH(1, z[u] = v6[u]);
}

INLINE void value_body(const vi32 x[1], vf32 z[1]) {
    LET(1, vi32, v1, x[u] >> 31);
    LET(1, vu32, v2, (vu32)v1[u] >> 1);
    LET(1, vi32, v3, x[u] ^ (vi32)v2[u]);
    EACH(1, z[u] = (vf32)v3[u]);
}

INLINE void near_body(const vf32 x[1], const vf32 bound[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(bound[u] < x[u], vbool));
    LET(1, vbool, v2, ~v1[u]);
    EACH(1, z[u] = v2[u]);
}

INLINE keys read_keys(const char *from) {
    const element x = load_f32(from);
    keys z;
    key_body(&x, &z);
    return z;
}

INLINE element value_of(key of) {
    const keys x = splat_key(of);
    element z;
    value_body(&x, &z);
    return z;
}

/* The counts of a pass so far, and where its next key goes. */
typedef struct {
    keys below, nan;
    int64_t end;
} progress;

INLINE void sift_vector(const sieve *row, progress *pass, int64_t i, vbool counted) {
    const keys part = read_keys(row->x + i * SIZE);
    const vbool is_below = (part < row->wanted.low) & counted;
    const vbool is_kept = ~(is_below | (part > row->wanted.high)) & counted;
    pass->nan |= part == HIGHEST;
    pass->below -= is_below;
    pass->end += store_marked(row->kept + pass->end, part, is_kept);
}

/* Packs the band's keys, starting at the place of the first element read. */
static census sift(const sieve *given, int64_t from, int64_t to) {
    sieve row = *given;
    progress pass = {.end = from};
    int64_t i = from;
    for (; i + LANES <= to; i += LANES) sift_vector(&row, &pass, i, splat_bool(true));
    if (i < to) sift_vector(&row, &pass, to - LANES, lane_numbers() >= (key)(i + LANES - to));
    return (census){sum_of(pass.below), pass.end - from, any(pass.nan)};
}

static void sift_piece(void *context, int64_t piece, char *workspace) {
    const sieve *row = context;
    row->pieces[piece] = sift(row, piece * row->piece, MIN((piece + 1) * row->piece, row->n));
}

/* With a host, its threads share the row. */
static census sift_row(sieve *row, const nf_host *host) {
    if (!host) return sift(row, 0, row->n);
    census pieces[MOST_PIECES], all = {0};
    row->pieces = pieces, row->piece = PIECES(row->n, MOST_PIECES * TASK) * TASK;
    const int64_t count = PIECES(row->n, row->piece);
    host->parallel(host, sift_piece, row, count);
    for (int64_t k = 0; k < count; k++) {
        __builtin_memmove(row->kept + all.within, row->kept + k * row->piece, pieces[k].within * sizeof(key));
        all = (census){all.below + pieces[k].below, all.within + pieces[k].within, all.has_nan | pieces[k].has_nan};
    }
    return all;
}

/* Keeps a band of the row that holds the wanted ranks. */
INLINE census narrow(sieve *row, int64_t first, int64_t last, const nf_host *host) {
    row->wanted = EVERY_KEY;
    if (row->n > 2 * FEW && last - first < row->n / 2) {
        char elements[MOST_SAMPLES * SIZE];
        key sample[MOST_SAMPLES + LANES];
        const int size = sample_size(row->n);
        const int64_t gap = row->n / size;
        for (int k = 0; k < size; k++) __builtin_memcpy(elements + k * SIZE, row->x + sample_place(k, gap) * SIZE, SIZE);
        for (int k = 0; k < size; k += LANES) store_keys(sample + k, read_keys(elements + k * SIZE));
        row->wanted = band_around(sample, size, row->n, first, last, size == MOST_SAMPLES ? 2 : 1);
    }
    if (!first) row->wanted.low = LOWEST;
    for (;;) {
        const census found = sift_row(row, host);
        if (found.below > first) row->wanted.low = LOWEST;
        else if (found.below + found.within <= last) row->wanted.high = HIGHEST;
        else return found;
    }
}

INLINE void write_value(char *to, key of) { store_one_f32(to, value_of(of)); }

/* The key that follows one of this rank. */
INLINE key key_after(const key *x, int64_t n, key own, int64_t rank) {
    if (count_through(x, n, own) > rank + 1) return own;
    keys least = splat_key(HIGHEST);
    for (int64_t i = 0; i < n; i += LANES) {
        const keys part = load_keys(x + i);
        least = select_bool((part > own) & (part < least), part, least);
    }
    key next = HIGHEST;
    EACH_LANE next = MIN(next, least[lane]);
    return next;
}

static void select_row(const job *work, int64_t r, key *memory, const nf_host *host) {
    const layout *at = &work->at;
    key *const spare = memory + at->room;
    sieve row = {work->x + r * at->x_row, at->n, .kept = memory};
    const census found = narrow(&row, at->first, at->last, host);
    const int64_t rank = at->first - found.below;
    const bool is_nan = at->spreads_nan && found.has_nan;
    const key own = is_nan ? HIGHEST : key_of_rank(memory, spare, found.within, rank, row.wanted);
    write_value(work->values + r * SIZE, own);
    if (at->last > at->first) write_value(work->next_values + r * SIZE, is_nan ? own : key_after(memory, found.within, own, rank));
}

/* Short rows are ranked side by side, one in each lane. */
INLINE void select_abreast(const job *work, int64_t first_row, int rows) {
    const layout *at = &work->at;
    const char *x = work->x + first_row * at->x_row;
    const int n = at->n;
    char elements[SHORT][LANES * SIZE];
    keys own[SHORT], ranks[SHORT];
    for (int i = 0; i < n; i++) {
        if (at->x_row == SIZE && rows == LANES) __builtin_memcpy(elements[i], x + i * at->x_step, LANES * SIZE);
        else
#pragma GCC unroll 16
            EACH_LANE __builtin_memcpy(elements[i] + lane * SIZE, x + MIN(lane, rows - 1) * at->x_row + i * at->x_step, SIZE);
    }
    for (int i = 0; i < n; i++) own[i] = read_keys(elements[i]);
    count_ranks_abreast(own, n, ranks);
    for (key rank = at->first; rank <= at->last; rank++) {
        keys found = {0}, nan = {0};
        for (int i = 0; i < n; i++) found |= own[i] & (ranks[i] == rank), nan |= own[i] == HIGHEST;
        if (at->spreads_nan) found = select_bool(nan, splat_key(HIGHEST), found);
        element z;
        value_body(&found, &z);
        store_f32(elements[0], z);
        char *const to = (rank == at->first ? work->values : work->next_values) + first_row * SIZE;
        if (rows == LANES) __builtin_memcpy(to, elements[0], LANES * SIZE);
        else __builtin_memcpy(to, elements[0], rows * SIZE);
    }
}


static void select_rows(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t first = task * work.rows_per_task, end = MIN(first + work.rows_per_task, work.at.rows);
    if (work.at.n <= SHORT) for (int64_t r = first; r < end; r += LANES) select_abreast(&work, r, MIN(end - r, LANES));
    else for (int64_t r = first; r < end; r++) select_row(&work, r, (key *)workspace, 0);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, data[0], data[1], data[2]};
    work.rows_per_task = work.at.n <= SHORT ? TASK / SHORT : PIECES(TASK, work.at.n + FEW);
    if (!work.at.shares_rows) host->parallel(host, select_rows, &work, PIECES(work.at.rows, work.rows_per_task));
    else for (int64_t r = 0; r < work.at.rows; r++) select_row(&work, r, (key *)data[3], host);
    return false;
}
