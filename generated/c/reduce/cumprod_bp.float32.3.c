/* Chain of exclusive_link: float32, float32, float32 -> float32 */
#define WIDEST 8
#include "simd.h"

enum { Z = 3, TASK = 1 << 14, MOST_COLUMNS = 1024 };
static const int64_t sizes[] = {4, 4, 4, 4};
typedef vf64 state;

/* `count` lanes of `length` steps, or of `width` columns side by side. Strides are in bytes. */
typedef struct {
    int64_t count, length, width;
    struct { int64_t lane, step; } strides[Z + 1];
} layout;

typedef struct {
    layout at;
    char *const *data;
    int64_t per_task, tile, tiles;
} job;

INLINE void body(const vf64 carried[1], const vf32 x0[1], const vf32 x1[1], const vf32 x2[1], vf64 passed[1], vf32 z[1]) {
    LET(1, vf64, v1, widen_f32(x0[u]));
    LET(1, vbool, v2, CONVERT(v1[u] == splat_f64(0.0), vbool));
    LET(1, vf64, v3, v1[u] * carried[u]);
    LET(1, vf64, v4, select_f64(v2[u], splat_f64(0.0), v3[u]));
    LET(1, vf64, v5, widen_f32(x1[u]));
    LET(1, vf64, v6, v4[u] + v5[u]);
    EACH(1, passed[u] = v6[u]);
    LET(1, vf64, v7, widen_f32(x2[u]));
    LET(1, vbool, v8, CONVERT(v7[u] == splat_f64(0.0), vbool));
    LET(1, vf64, v9, v7[u] * carried[u]);
    LET(1, vf64, v10, select_f64(v8[u], splat_f64(0.0), v9[u]));
    LET(1, vf32, v11, CONVERT(v10[u], vf32));
    EACH(1, z[u] = v11[u]);
}

#define EACH_ARRAY _Pragma("GCC unroll 8") for (int k = 0; k <= Z; k++)
#define EACH_CHAIN _Pragma("GCC unroll 16") for (int c = 0; c < chains; c++)

INLINE char *start_of(const job *work, int k, int64_t lane, int64_t column) {
    return work->data[k] + lane * work->at.strides[k].lane + column * sizes[k];
}

/* Columns side by side. A last vector that overlaps the one before it has a state of its own. */
static void run_tiles(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t first = task / work.tiles * work.per_task, end = MIN(first + work.per_task, work.at.count);
    const int64_t left = task % work.tiles * work.tile, right = task % work.tiles == work.tiles - 1 ? work.at.width : left + work.tile;
    state carried[2 * MOST_COLUMNS / LANES];
    for (int64_t lane = first; lane < end; lane++) {
        char *row[Z + 1];
        EACH_ARRAY row[k] = start_of(&work, k, lane, 0);
        for (int64_t v = 0; v < PIECES(right - left, LANES); v++) carried[v] = (state){0};
        for (int64_t i = 0; i < work.at.length; i++) {
            for (int64_t next = left, v = 0; next < right; next += LANES, v++) {
                const int64_t column = MIN(next, right - LANES);
                const state before = carried[v];
                const vf32 x0 = load_f32(row[0] + column * 4);
                const vf32 x1 = load_f32(row[1] + column * 4);
                const vf32 x2 = load_f32(row[2] + column * 4);
                vf32 z;
                body(&before, &x0, &x1, &x2, &carried[v], &z);
                store_f32(row[Z] + column * sizes[Z], z);
            }
            EACH_ARRAY row[k] += work.at.strides[k].step;
        }
    }
}

/* Chains that lie apart: one, or a vector of them gathered an element at a time. */
INLINE void run_apart(const job *work, int64_t first, int chains) {
    char *start[Z + 1][LANES];
    EACH_ARRAY EACH_CHAIN start[k][c] = start_of(work, k, (first + c) / work->at.width, (first + c) % work->at.width);
    state carried = {0};
    for (int64_t i = 0; i < work->at.length; i++) {
        const state before = carried;
        vf32 x0 = load_one_f32(start[0][0] + i * work->at.strides[0].step);
        EACH_CHAIN x0[c] = load_one_f32(start[0][c] + i * work->at.strides[0].step)[0];
        vf32 x1 = load_one_f32(start[1][0] + i * work->at.strides[1].step);
        EACH_CHAIN x1[c] = load_one_f32(start[1][c] + i * work->at.strides[1].step)[0];
        vf32 x2 = load_one_f32(start[2][0] + i * work->at.strides[2].step);
        EACH_CHAIN x2[c] = load_one_f32(start[2][c] + i * work->at.strides[2].step)[0];
        vf32 z;
        body(&before, &x0, &x1, &x2, &carried, &z);
        EACH_CHAIN store_one_f32(start[Z][c] + i * work->at.strides[Z].step, splat_f32(z[c]));
    }
}

static void run_groups(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    int64_t next = task * work.per_task;
    const int64_t end = MIN(next + work.per_task, work.at.count * work.at.width);
    for (; next + LANES <= end; next += LANES) run_apart(&work, next, LANES);
    for (; next < end; next++) run_apart(&work, next, 1);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, data};
    const layout *at = &work.at;
    if (!at->count || !at->length || !at->width) return false;
    if (at->width < LANES) {
        work.per_task = PIECES(TASK, at->length * LANES) * LANES;
        host->parallel(host, run_groups, &work, PIECES(at->count * at->width, work.per_task));
        return false;
    }
    /* The last tile takes the columns that are left over. */
    work.tile = MIN(MAX(at->width / PIECES(host->threads, at->count) & -64, 64), MOST_COLUMNS);
    work.tiles = MAX(at->width / work.tile, 1);
    work.per_task = PIECES(TASK, at->length * MIN(work.tile, at->width));
    host->parallel(host, run_tiles, &work, PIECES(at->count, work.per_task) * work.tiles);
    return false;
}
