typedef int64_t finding;
#define NOTHING_YET 0
INLINE finding join(finding a, finding b) { return a + b; }
INLINE bool is_final(finding found) { return false; }
INLINE int64_t answer(finding found) { return found; }
INLINE int64_t position_of(finding found) { return 0; }

/* Of lanes from 0 to 127. */
INLINE int64_t sum_of(vbool counts) {
    typedef u64 words __attribute__((vector_size(REGISTER)));
    const words pairs = ((words)counts + ((words)counts >> 8)) & 0x00FF00FF00FF00FF;
    u64 sum = 0;
    for (int k = 0; k < REGISTER / 8; k++) sum += pairs[k];
    return sum * 0x0001000100010001 >> 48;
}

INLINE finding search_run(place run, int64_t from, int64_t n) {
    int64_t i = 0, count = 0;
    for (; n < LANES && i < n; i++) count -= traced_at(run, i, false)[0];
    while (i < n) {
        vbool counts = {0};
        for (const int64_t last = MIN(i + 30 * GROUP, n) - GROUP; i <= last; i += GROUP) {
            LET(4, vbool, group, traced_at(run, i + u * LANES, true));
            counts -= (group[0] + group[1]) + (group[2] + group[3]);
        }
        for (; i < n && i + GROUP > n; i += LANES) {
            const int64_t at = MIN(i, n - LANES);
            counts -= traced_at(run, at, true) & (lane_numbers() >= (mask)(i - at));
        }
        count += sum_of(counts);
    }
    return count;
}

