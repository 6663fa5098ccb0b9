/* Selection, descending: float32, with positions */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

#include "../loops/key_of_rank.86d16f49.h"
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

enum { SIZE = 4, TASK = 1 << 13, MOST_PIECES = 64, CHUNK = 64, FETCHED = 2048, SHORT = 32 };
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
    LET(1, vi32, v7, ~v6[u]);
    EACH(1, z[u] = v7[u]);
}

INLINE void value_body(const vi32 x[1], vf32 z[1]) {
    LET(1, vi32, v1, ~x[u]);
    LET(1, vi32, v2, v1[u] >> 31);
    LET(1, vu32, v3, (vu32)v2[u] >> 1);
    LET(1, vi32, v4, v1[u] ^ (vi32)v3[u]);
    EACH(1, z[u] = (vf32)v4[u]);
}

INLINE void near_body(const vf32 x[1], const vf32 bound[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(x[u] < bound[u], vbool));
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
            __builtin_prefetch(row.x + (i + at) * SIZE + FETCHED);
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

#include "../loops/narrow.af3d401b.h"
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


#include "../loops/kernel.0f915387.h"
