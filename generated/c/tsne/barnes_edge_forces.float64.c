/* Sums a term over each row's entries, which join one point to others. A lane is an entry. */
#define WIDEST 8
#include "simd.h"

typedef i32 position;
typedef f64 element; /* As it is stored. */
typedef f64 number;
typedef vf64 vector;

INLINE void measure(const vf64 in_own[1], const vf64 in_other[1], vf64 out[1]) {
    LET(1, vf64, v1, in_own[u] - in_other[u]);
    LET(1, vf64, v2, v1[u] * v1[u]);
    EACH(1, out[u] = v2[u]);
}

INLINE void weigh(const vf64 in_affinity[1], const vf64 in_squared_distance[1], vf64 out[1]) {
    LET(1, vf64, v1, splat_f64(1.0) + in_squared_distance[u]);
    LET(1, vf64, v2, in_affinity[u] / v1[u]);
    EACH(1, out[u] = v2[u]);
}

INLINE void term(const vf64 in_own[1], const vf64 in_other[1], const vf64 in_strength[1], vf64 out[1]) {
    LET(1, vf64, v1, in_own[u] - in_other[u]);
    LET(1, vf64, v2, in_strength[u] * v1[u]);
    EACH(1, out[u] = v2[u]);
}

#include "../loops/is_malformed.86f261e5.h"
enum { RUN = 16 }; /* The most terms added in order; longer sums are pairwise. */

typedef struct {
    csr edges;
    const element *points;
    element *sums;
    int64_t width, parts;
} edge_job;

#define UNROLLED _Pragma("GCC unroll 16")

INLINE vector gather(const element *from, const int64_t *at) {
    element __attribute__((vector_size(LANES * sizeof(element)))) x = {0};
    UNROLLED EACH_LANE x[lane] = from[at[lane]];
    return load_f64(&x);
}

INLINE vector measure_run(const element *own, const element *points, const int64_t *at, int64_t width) {
    vector total = {0}, part;
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        measure((vector[]){load_one_f64(own + d)}, (vector[]){gather(points + d, at)}, &part);
        total = d ? total + part : part;
    }
    return total;
}

static vector measure_pairwise(const element *own, const element *points, const int64_t *at, int64_t width) {
    if (width <= RUN) return measure_run(own, points, at, width);
    const int64_t half = width / 2;
    return measure_pairwise(own, points, at, half) + measure_pairwise(own + half, points + half, at, width - half);
}

/* Adds the terms of the entries from `first` on, of which only `live` exist if `is_last`. */
INLINE void add_entries(const edge_job *job, const element *own, int64_t first, int64_t live, bool is_last,
                        int64_t width, bool is_narrow, vector *restrict totals) {
    const element *points = job->points, *values = job->edges.values + first;
    int64_t entry[LANES], at[LANES];
    UNROLLED EACH_LANE {
        entry[lane] = is_last ? MIN(lane, live - 1) : lane;
        at[lane] = job->edges.cols[first + entry[lane]] * width;
    }
    const vector value = is_last ? gather(values, entry) : load_f64(values);
    const vector measured = is_narrow ? measure_run(own, points, at, width) : measure_pairwise(own, points, at, width);
    vector weight, part;
    weigh(&value, &measured, &weight);
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        term((vector[]){load_one_f64(own + d)}, (vector[]){gather(points + d, at)}, &weight, &part);
        totals[d] += is_last ? select_f64(lane_numbers() < (mask)live, part, (vector){0}) : part;
    }
}

INLINE void sum_run(const edge_job *job, const element *own, int64_t first, int64_t end,
                    int64_t width, bool is_narrow, vector *restrict totals, number *sums) {
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) totals[d] = (vector){0};
    for (; first + LANES <= end; first += LANES) add_entries(job, own, first, LANES, false, width, is_narrow, totals);
    if (first < end) add_entries(job, own, first, end - first, true, width, is_narrow, totals);
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        vector total = totals[d];
        UNROLLED for (int distance = LANES / 2; distance; distance /= 2) total += swap_f64(total, distance);
        sums[d] = total[0];
    }
}

#include "../loops/sum_pairwise.877430aa.h"
static void sum_rows(void *context, int64_t part, char *workspace) {
    const edge_job *job = context;
    const int64_t width = job->width, end = first_row(&job->edges, part + 1, job->parts);
    vector *totals = (vector *)workspace;
    number *sums = (number *)(totals + width);
    for (int64_t i = first_row(&job->edges, part, job->parts); i < end; i++) {
        sum_pairwise(job, job->points + i * width, job->edges.row_ptr[i], job->edges.row_ptr[i + 1], totals, sums);
        for (int64_t d = 0; d < width; d++) store_one_f64(job->sums + i * width + d, splat_f64(sums[d]));
    }
}

#include "../loops/kernel.594b120a.h"
