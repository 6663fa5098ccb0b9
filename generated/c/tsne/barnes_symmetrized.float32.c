/* Merges a square matrix with its transpose, in time linear in rows plus entries. It is called
 * twice: to transpose and count, and, once the outputs exist, to fill them. */
#define WIDEST 4
#include "simd.h"

typedef i32 position;
typedef f32 element; /* As it is stored. */
typedef f32 number;
typedef vf32 vector;

INLINE void combine(const vf32 in_x[1], const vf32 in_y[1], vf32 out[1]) {
    LET(1, vf32, v1, in_x[u] + in_y[u]);
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, v1[u] * splat_f32(0.5f));
    LET(1, vf32, v6, v5[u]);
    if (__builtin_expect(any(v4[0]), 0)) {
        LET(1, vf32, v7, in_x[u] * splat_f32(0.5f));
        LET(1, vf32, v8, in_y[u] * splat_f32(0.5f));
        LET(1, vf32, v9, v7[u] + v8[u]);
        EACH(1, v6[u] = select_f32(v4[u], v9[u], v6[u]));
    }
    EACH(1, out[u] = v6[u]);
}

#include "../loops/is_malformed.86f261e5.h"
enum { COUNT, FILL };

typedef struct {
    csr matrix, mirror, merged;
    position *cursors; /* For each band of rows, where its next entry in each column goes. */
    int64_t bands, parts;
    bool has_repeat;
} merge_job;

/* Transposing: a counting sort by column, which leaves each row of the mirror in order. */

static void count_columns(void *context, int64_t band, char *workspace) {
    const merge_job *job = context;
    const csr matrix = job->matrix;
    position *counts = job->cursors + band * matrix.columns;
    const int64_t end = matrix.row_ptr[first_row(&matrix, band + 1, job->bands)];
    __builtin_memset(counts, 0, matrix.columns * sizeof(position));
    for (int64_t k = matrix.row_ptr[first_row(&matrix, band, job->bands)]; k < end; k++) counts[matrix.cols[k]]++;
}

static void place_entries(void *context, int64_t band, char *workspace) {
    const merge_job *job = context;
    const csr matrix = job->matrix, mirror = job->mirror;
    position *cursors = job->cursors + band * matrix.columns;
    for (int64_t i = first_row(&matrix, band, job->bands), end = first_row(&matrix, band + 1, job->bands); i < end; i++)
        for (int64_t k = matrix.row_ptr[i], stop = matrix.row_ptr[i + 1]; k < stop; k++) {
            const position at = cursors[matrix.cols[k]]++;
            mirror.cols[at] = i, mirror.values[at] = matrix.values[k];
        }
}

static void transpose(merge_job *job, const nf_host *host) {
    const int64_t n = job->matrix.rows;
    host->parallel(host, count_columns, job, job->bands);
    position placed = job->mirror.row_ptr[0] = 0;
    for (int64_t j = 0; j < n; j++) {
        for (int64_t band = 0; band < job->bands; band++) {
            const position count = job->cursors[band * n + j];
            job->cursors[band * n + j] = placed, placed += count;
        }
        job->mirror.row_ptr[j + 1] = placed;
    }
    host->parallel(host, place_entries, job, job->bands);
}

/* Merging. `latest[j]` is the last entry met in column j, or -1. Rows are met in order, so an
 * entry from the current row's first onwards is in that row, and nothing needs clearing. */

/* Notes the entries of row i, and says whether a column repeats. */
INLINE bool note_row(const csr *matrix, int64_t i, position *latest) {
    bool has_repeat = false;
    for (int64_t first = matrix->row_ptr[i], end = matrix->row_ptr[i + 1], k = first; k < end; k++) {
        has_repeat |= latest[matrix->cols[k]] >= first;
        latest[matrix->cols[k]] = k;
    }
    return has_repeat;
}

static void count_rows(void *context, int64_t part, char *workspace) {
    merge_job *job = context;
    const csr matrix = job->matrix, mirror = job->mirror;
    position *latest = __builtin_memset(workspace, -1, matrix.columns * sizeof(position));
    for (int64_t i = first_row(&matrix, part, job->parts), end = first_row(&matrix, part + 1, job->parts); i < end; i++) {
        if (note_row(&matrix, i, latest)) __atomic_store_n(&job->has_repeat, true, __ATOMIC_RELAXED);
        position count = matrix.row_ptr[i + 1] - matrix.row_ptr[i];
        for (int64_t k = mirror.row_ptr[i]; k < mirror.row_ptr[i + 1]; k++) count += latest[mirror.cols[k]] < matrix.row_ptr[i];
        job->merged.row_ptr[i + 1] = count;
    }
}

static const element ZERO = 0;

/* The value of `entry` if that is in row i; otherwise 0. */
INLINE const element *value_in_row(const csr *matrix, int64_t i, position entry) {
    return entry >= matrix->row_ptr[i] ? matrix->values + entry : &ZERO;
}

INLINE void put(const csr *merged, int64_t at, position column, const element *own, const element *mirrored) {
    vector value;
    combine((vector[]){load_one_f32(own)}, (vector[]){load_one_f32(mirrored)}, &value);
    merged->cols[at] = column;
    store_one_f32(merged->values + at, value);
}

/* A row's entries come in the order that a scan of the matrix first meets them or their mirror
 * images: those of earlier rows, then the row's own, then those of later rows. */
static void fill_rows(void *context, int64_t part, char *workspace) {
    const merge_job *job = context;
    const csr matrix = job->matrix, mirror = job->mirror, merged = job->merged;
    position *latest = __builtin_memset(workspace, -1, 2 * matrix.columns * sizeof(position));
    position *latest_mirrored = latest + matrix.columns;
    for (int64_t i = first_row(&matrix, part, job->parts), end = first_row(&matrix, part + 1, job->parts); i < end; i++) {
        note_row(&matrix, i, latest), note_row(&mirror, i, latest_mirrored);
        int64_t at = merged.row_ptr[i], m = mirror.row_ptr[i];
        for (; m < mirror.row_ptr[i + 1] && mirror.cols[m] < i; m++)
            put(&merged, at++, mirror.cols[m], value_in_row(&matrix, i, latest[mirror.cols[m]]), mirror.values + m);
        for (int64_t k = matrix.row_ptr[i]; k < matrix.row_ptr[i + 1]; k++) {
            const position j = matrix.cols[k];
            if ((j >= i) | (latest_mirrored[j] < mirror.row_ptr[i]))
                put(&merged, at++, j, matrix.values + k, value_in_row(&mirror, i, latest_mirrored[j]));
        }
        for (; m < mirror.row_ptr[i + 1]; m++)
            if (latest[mirror.cols[m]] < matrix.row_ptr[i]) put(&merged, at++, mirror.cols[m], &ZERO, mirror.values + m);
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    int64_t *sizes = (int64_t *)data[7];
    position *new_row_ptr = (position *)data[8];
    const int64_t n = parameters[0], most_bands = parameters[3];
    merge_job job = {
        .matrix = csr_at(data, parameters), .mirror = csr_at(data + 3, parameters), .merged.row_ptr = new_row_ptr,
        .cursors = (position *)data[6], .bands = MIN(most_bands, host->threads), .parts = host->threads,
    };
    if (parameters[4] == FILL) {
        job.merged = csr_at(data + 9, parameters);
        __builtin_memcpy(job.merged.row_ptr, new_row_ptr, (n + 1) * sizeof(position));
        host->parallel(host, fill_rows, &job, job.parts);
        return false;
    }
    if (is_malformed(&job.matrix, host)) return true;
    transpose(&job, host);
    host->parallel(host, count_rows, &job, job.parts);
    new_row_ptr[0] = 0;
    for (int64_t i = 0; i < n; i++) new_row_ptr[i + 1] += new_row_ptr[i];
    sizes[0] = sizes[1] = new_row_ptr[n];
    return job.has_repeat;
}
