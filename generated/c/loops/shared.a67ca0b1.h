INLINE void sum_run(const edge_job *job, const element *own, int64_t first, int64_t end,
                    int64_t width, bool is_narrow, vector *restrict totals, number *sums) {
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) totals[d] = (vector){0};
    for (; first + LANES <= end; first += LANES) add_entries(job, own, first, LANES, false, width, is_narrow, totals);
    if (first < end) add_entries(job, own, first, end - first, true, width, is_narrow, totals);
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        vector total = totals[d];
        UNROLLED for (int distance = LANES / 2; distance; distance /= 2) total += swap_f32(total, distance);
        sums[d] = total[0];
    }
}

