/* Selection, ascending: float32, with positions */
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

/* Leaves the k lowest keys as they lay, and returns the highest of them. Of equals, the earliest stay. */
static key trim(key *kept, key *positions, key *spare, int64_t n, int64_t k, band range) {
    const key last = key_of_rank(kept, spare, n, k - 1, range);
    int64_t ties = k - count_below(kept, n, last), left = 0;
    for (int64_t i = 0; i < n; i += LANES) {
        const keys part = load_keys(kept + i);
        const vbool is_kept = (part <= last) & (lane_numbers() < (key)MIN(n - i, LANES));
        store_marked(positions + left, load_keys(positions + i), is_kept);
        left += store_marked(kept + left, part, is_kept);
    }
    for (int64_t i = 0, end = 0; left > k && end < k; i++) {
        const key each = kept[end] = kept[i];
        positions[end] = positions[i];
        end += each < last || ties-- > 0;
    }
    return last;
}

/* Stable, a byte at a time from the lowest. Returns whichever array of records ends up sorted. */
static const record *radix_sort(const key *x, const key *positions, int64_t n, record *from, record *to) {
    key counts[WIDEST][256] = {0};
    for (int64_t i = 0; i < n; i++) {
        const record each = from[i] = (record){x[i] ^ LOWEST, positions[i]};
#pragma GCC unroll 8
        for (int byte = 0; byte < WIDEST; byte++) counts[byte][each.digits >> 8 * byte & 255]++;
    }
    for (int byte = 0; byte < WIDEST; byte++) {
        key *next = counts[byte], start = 0;
        if (next[from->digits >> 8 * byte & 255] == n) continue;
        for (int digit = 0; digit < 256; digit++) {
            const key count = next[digit];
            next[digit] = start, start += count;
        }
#pragma GCC unroll 2
        for (int64_t i = 0; i < n; i++) {
            const record each = from[i];
            to[next[each.digits >> 8 * byte & 255]++] = each;
        }
        record *const sorted = to;
        to = from, from = sorted;
    }
    return from;
}

enum { SIZE = 4, TASK = 1 << 13, MOST_PIECES = 64, CHUNK = 64, SHORT = 32 };
typedef vf32 element;

/* Ranks `first` to `last` are wanted. `room` is the length of each array of keys.
 * Strides are in bytes, and only short rows may have gaps. */
typedef struct {
    int64_t rows, x_row, x_step, n, first, last, room, shares_rows, sorts;
} layout;

typedef struct {
    layout at;
    const char *x;
    char *values, *positions;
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
    const vbool is_below = {0};
    const vbool is_kept = ~(is_below | (part > row->wanted.high)) & counted;
    store_marked(row->positions + pass->end, lane_numbers() + (key)i, is_kept);
    pass->below -= is_below;
    pass->end += store_marked(row->kept + pass->end, part, is_kept);
}

/* Packs the band's keys, starting at the place of the first element read. */
static census sift(const sieve *given, int64_t from, int64_t to) {
    sieve row = *given;
    progress pass = {.end = from};
    int64_t i = from;
    /* Where few are wanted, one comparison rules most vectors out, and the band shrinks on the way. */
    for (; row.k < row.n / 32 && row.wanted.high < HIGHEST && i + (CHUNK + 1) * LANES <= to; i += CHUNK * LANES) {
        const element bound = value_of(row.wanted.high);
        int listed[CHUNK], count = 0;
#pragma GCC unroll 4
        for (int at = 0; at < CHUNK * LANES; at += LANES) {
            const element x = load_f32(row.x + (i + at) * SIZE);
            vbool is_near;
            near_body(&x, &bound, &is_near);
            listed[count] = at, count += any(is_near);
        }
        for (int v = 0; v < count; v++) sift_vector(&row, &pass, i + listed[v], splat_bool(true));
        if (pass.end - from < 3 * row.k + FEW / 2) continue;
        row.wanted.high = trim(row.kept + from, row.positions + from, row.spare + from, pass.end - from, row.k, row.wanted);
        pass.end = from + row.k;
    }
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
        __builtin_memmove(row->positions + all.within, row->positions + k * row->piece, pieces[k].within * sizeof(key));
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

static void select_row(const job *work, int64_t r, key *memory, const nf_host *host) {
    const int64_t k = work->at.last + 1, room = work->at.room;
    sieve row = {work->x + r * work->at.x_row, work->at.n, k, memory, memory + 2 * room, memory + room};
    int64_t n = narrow(&row, 0, k - 1, host).within;
    if (n > MAX(k, FEW)) trim(row.kept, row.positions, row.spare, n, k, row.wanted), n = k;

    char *const values = work->values + r * k * SIZE;
    int64_t *const positions = (int64_t *)work->positions + r * k;
#define TAKE(place, position) __builtin_memcpy(values + (place) * SIZE, row.x + (positions[place] = position) * SIZE, SIZE)
    if (n == k && !work->at.sorts) {
        for (int64_t i = 0; i < k; i++) TAKE(i, row.positions[i]);
    } else if (n <= MOST_COUNTED) {
        key ranks[MOST_COUNTED], order[MOST_COUNTED];
        count_ranks(row.kept, n, ranks);
        if (work->at.sorts) for (int i = 0; i < n; i++) order[ranks[i]] = row.positions[i];
        else for (int i = 0, end = 0; i < n; end += ranks[i++] < k) order[end] = row.positions[i];
        for (int i = 0; i < k; i++) TAKE(i, order[i]);
    } else {
        record *const records = (record *)row.spare;
        const record *sorted = radix_sort(row.kept, row.positions, k, records, (record *)memory);
        for (int64_t i = 0; i < k; i++) TAKE(i, sorted[i].position);
    }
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
    const int k = at->last + 1;
    for (int lane = 0; lane < rows; lane++) {
        int order[SHORT + 1];
        if (at->sorts) for (int i = 0; i < n; i++) order[ranks[i][lane]] = i;
        else for (int i = 0, end = 0; i < n; end += ranks[i++][lane] < k) order[end] = i;
        for (int64_t i = 0, place = (first_row + lane) * k; i < k; i++, place++) {
            __builtin_memcpy(work->values + place * SIZE, elements[order[i]] + lane * SIZE, SIZE);
            ((int64_t *)work->positions)[place] = order[i];
        }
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
