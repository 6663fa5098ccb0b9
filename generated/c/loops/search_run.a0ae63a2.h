typedef struct { f32 score; int64_t at; } finding;
#define NOTHING_YET (finding){0, -1}
enum { CHUNK = 8 * GROUP };
INLINE bool is_final(finding found) { return found.score != found.score; }
INLINE finding join(finding a, finding b) { return a.at < 0 || b.score > a.score || is_final(b) ? b : a; }
INLINE int64_t answer(finding found) { return found.at; }
INLINE int64_t position_of(finding found) { return found.at; }

INLINE vbool ties_or_is_nan(traced score, traced best) { return (vbool)((score == best) | (score != score)); }

/* The first of n elements that is sought, or n. */
INLINE int64_t first_sought(place run, int64_t n, traced best) {
#define IS_SOUGHT(i, whole) ties_or_is_nan(traced_at(run, i, whole), best)
    int64_t i = 0;
    if (n < LANES) {
        while (i < n && !IS_SOUGHT(i, false)[0]) i++;
        return i;
    }
    vbool marks = IS_SOUGHT(0, true);
    if (any(marks)) return first_lane(marks);
    for (i = LANES; i + GROUP <= n; i += GROUP) {
        LET(4, vbool, group, IS_SOUGHT(i + u * LANES, true));
        if (any((group[0] | group[1]) | (group[2] | group[3]))) break;
    }
    for (; i < n; i += LANES) {
        i = MIN(i, n - LANES);
        if (any(marks = IS_SOUGHT(i, true))) return i + first_lane(marks);
    }
    return n;
}

/* Finds each chunk's best score, and then looks for it in the best chunk alone. */
INLINE finding search_run(place run, int64_t from, int64_t n) {
    finding chunk = NOTHING_YET;
    for (int64_t start = 0; start < n; start += CHUNK) {
        const int64_t end = MIN(start + CHUNK, n);
        traced best = traced_at(run, n < LANES ? 0 : end - LANES, n >= LANES), sum = best;
        int64_t i = start;
        for (; i + GROUP <= end; i += GROUP) {
            LET(4, traced, x, traced_at(run, i + u * LANES, true));
            best = larger_f32(best, larger_f32(larger_f32(x[0], x[1]), larger_f32(x[2], x[3])));
            sum += (x[0] + x[1]) + (x[2] + x[3]);
        }
        for (const int64_t step = n < LANES ? 1 : LANES; i + step <= end; i += step) {
            const traced x = traced_at(run, i, n >= LANES);
            best = larger_f32(best, x), sum += x;
        }
        /* A sum is the cheapest watch for NaN; opposite infinities are its only false alarm. */
        if (__builtin_expect(any((vbool)(sum != sum)), 0)) {
            const traced nan = splat_f32(__builtin_nan(""));
            if ((i = start + first_sought(moved(run, start * SIZE), end - start, nan)) < end) return (finding){nan[0], from + i};
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2) best = larger_f32(best, swap_f32(best, distance));
        chunk.at = (best[0] > chunk.score) | !start ? start : chunk.at;
        chunk.score = start ? MAX(best[0], chunk.score) : best[0];
    }
    return (finding){chunk.score, from + chunk.at + first_sought(moved(run, chunk.at * SIZE), n - chunk.at, splat_f32(chunk.score))};
}

