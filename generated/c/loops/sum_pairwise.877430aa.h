/* `sums` is followed by room for as many again, for each halving. */
static void sum_pairwise(const edge_job *job, const element *own, int64_t first, int64_t end, vector *totals, number *sums) {
    const int64_t width = job->width;
    if (end - first > RUN * LANES) {
        const int64_t middle = first + (end - first) / (2 * LANES) * LANES;
        sum_pairwise(job, own, first, middle, totals, sums);
        sum_pairwise(job, own, middle, end, totals, sums + width);
        for (int64_t d = 0; d < width; d++) sums[d] += sums[width + d];
    }
    /* Points in a plane or in space stay in registers, and are gathered once. */
    else if (width == 2) sum_run(job, own, first, end, 2, true, (vector[2]){0}, sums);
    else if (width == 3) sum_run(job, own, first, end, 3, true, (vector[3]){0}, sums);
    else sum_run(job, own, first, end, width, false, totals, sums);
}

