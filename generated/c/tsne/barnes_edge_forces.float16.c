/* Sums a term over each row's entries, which join one point to others. A lane is an entry. */
#define WIDEST 4
#include "simd.h"

typedef i32 position;
typedef u16 element; /* As it is stored. */
typedef f32 number;
typedef vf32 vector;

INLINE void measure(const vf32 in_own[1], const vf32 in_other[1], vf32 out[1]) {
    LET(1, vf32, v1, in_own[u] - in_other[u]);
    LET(1, vf32, v2, v1[u] * v1[u]);
    EACH(1, out[u] = v2[u]);
}

INLINE void weigh(const vf32 in_affinity[1], const vf32 in_squared_distance[1], vf32 out[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) + in_squared_distance[u]);
    LET(1, vf32, v2, in_affinity[u] / v1[u]);
    EACH(1, out[u] = v2[u]);
}

INLINE void term(const vf32 in_own[1], const vf32 in_other[1], const vf32 in_strength[1], vf32 out[1]) {
    LET(1, vf32, v1, in_own[u] - in_other[u]);
    LET(1, vf32, v2, in_strength[u] * v1[u]);
    EACH(1, out[u] = v2[u]);
}

/* Row i owns the entries from row_ptr[i] up to row_ptr[i + 1]. */
typedef struct {
    position *row_ptr, *cols;
    element *values;
    int64_t rows, columns, entries;
} csr;

INLINE csr csr_at(char *const *data, const int64_t *sizes) {
    return (csr){(position *)data[0], (position *)data[1], (element *)data[2], sizes[0], sizes[1], sizes[2]};
}

/* The first row of a part, when the rows are cut into parts of nearly equal entries. */
static int64_t first_row(const csr *matrix, int64_t part, int64_t parts) {
    const position *row_ptr = matrix->row_ptr;
    const int64_t rows = matrix->rows, whole = row_ptr[rows] - row_ptr[0] + rows;
    const int64_t before = whole / parts * part + MIN(part, whole % parts);
    int64_t low = 0, high = rows;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (row_ptr[middle] - row_ptr[0] + middle < before) low = middle + 1;
        else high = middle;
    }
    return low;
}

typedef struct {
    const csr *matrix;
    int64_t parts;
    bool found;
} search;

static void find_stray_column(void *context, int64_t part, char *workspace) {
    typedef position positions __attribute__((vector_size(REGISTER), aligned(1)));
    enum { STEP = REGISTER / sizeof(position) };
    search *job = context;
    const csr *matrix = job->matrix;
    const position last = MIN(matrix->columns - 1, INT32_MAX), *cols = matrix->cols;
    const int64_t end = matrix->row_ptr[first_row(matrix, part + 1, job->parts)];
    int64_t k = matrix->row_ptr[first_row(matrix, part, job->parts)];
    /* The sign bit is set in a negative column, and in what is left after too large a one. */
    positions signs = {0};
    for (; k + STEP <= end; k += STEP) signs |= *(const positions *)(cols + k) | (last - *(const positions *)(cols + k));
    for (; k < end; k++) signs |= cols[k] | (last - cols[k]);
    if (any((vbool)(signs < 0))) __atomic_store_n(&job->found, true, __ATOMIC_RELAXED);
}

static bool is_malformed(const csr *matrix, const nf_host *host) {
    const position *row_ptr = matrix->row_ptr;
    bool is_bad = row_ptr[0] < 0 || row_ptr[matrix->rows] > matrix->entries;
    for (int64_t i = 0; i < matrix->rows; i++) is_bad |= row_ptr[i] > row_ptr[i + 1];
    if (is_bad) return true;
    search job = {matrix, host->threads};
    host->parallel(host, find_stray_column, &job, job.parts);
    return job.found;
}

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
    return load_f16(&x);
}

INLINE vector measure_run(const element *own, const element *points, const int64_t *at, int64_t width) {
    vector total = {0}, part;
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        measure((vector[]){load_one_f16(own + d)}, (vector[]){gather(points + d, at)}, &part);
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
    const vector value = is_last ? gather(values, entry) : load_f16(values);
    const vector measured = is_narrow ? measure_run(own, points, at, width) : measure_pairwise(own, points, at, width);
    vector weight, part;
    weigh(&value, &measured, &weight);
    _Pragma("GCC unroll 3") for (int64_t d = 0; d < width; d++) {
        term((vector[]){load_one_f16(own + d)}, (vector[]){gather(points + d, at)}, &weight, &part);
        totals[d] += is_last ? select_f32(lane_numbers() < (mask)live, part, (vector){0}) : part;
    }
}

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

static void sum_rows(void *context, int64_t part, char *workspace) {
    const edge_job *job = context;
    const int64_t width = job->width, end = first_row(&job->edges, part + 1, job->parts);
    vector *totals = (vector *)workspace;
    number *sums = (number *)(totals + width);
    for (int64_t i = first_row(&job->edges, part, job->parts); i < end; i++) {
        sum_pairwise(job, job->points + i * width, job->edges.row_ptr[i], job->edges.row_ptr[i + 1], totals, sums);
        for (int64_t d = 0; d < width; d++) store_one_f16(job->sums + i * width + d, splat_f32(sums[d]));
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const int64_t width = parameters[3], parts = host->threads > 1 ? 8 * host->threads : 1;
    edge_job job = {csr_at(data, parameters), (const element *)data[3], (element *)data[4], width, parts};
    if (is_malformed(&job.edges, host)) return true;
    host->parallel(host, sum_rows, &job, parts);
    for (int64_t k = job.edges.rows * width; k < job.edges.columns * width; k++) job.sums[k] = 0;
    return false;
}
