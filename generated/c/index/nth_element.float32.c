/* Selection, ascending: float32 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

#include "../loops/key_of_rank.e4b6d14a.h"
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

#include "../loops/narrow.af3d401b.h"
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


#include "../loops/kernel.0f915387.h"
