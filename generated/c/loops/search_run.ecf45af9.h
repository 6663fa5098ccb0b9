/* The first of n elements that is sought, or n. */
INLINE int64_t first_sought(place run, int64_t n) {
#define IS_SOUGHT(i, whole) traced_at(run, i, whole)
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

INLINE finding search_run(place run, int64_t from, int64_t n) {
    const int64_t i = first_sought(run, n);
    return i < n ? from + i : NOTHING_YET;
}

typedef struct {
    layout at;
    place start;
    bool *z;
    int64_t per_task;
    /* Where threads share one slice. */
    int64_t first_final;
    finding *pieces;
} job;

