/* Adds up overlapping windows of float32. */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
typedef vf32 vector;
enum { IS_GRADIENT = 1, LONGEST_RUN = 32 };

#include "../loops/windows_over.e2d47d1b.h"
typedef struct { int64_t planes, band; axis axes[2]; } geometry;
typedef struct { const element *windows; element *cells; const geometry *shape; sweep along[2]; } job;
typedef struct { int64_t rows, columns, down, across; } patch;

INLINE vector total(const element *from, patch taps, bool is_one) {
    vector run = {0}, runs = {0};
    for (int64_t i = 0, count = 0; i < taps.rows; i++)
        for (int64_t j = 0; j < taps.columns; j++) {
            const element *at = from + i * taps.down + j * taps.across;
            run += is_one ? load_one_f32(at) : load_f32(at);
            if (__builtin_expect(++count == LONGEST_RUN, 0)) runs += run, run = (vector){0}, count = 0;
        }
    return runs + run;
}

/* The last vector overlaps the one before. */
INLINE void alike(element *to, int64_t step, int64_t count, const element *from, patch taps) {
    if (count < LANES)
        for (int64_t k = 0; k < count; k++) store_one_f32(to + k * step, total(from + k, taps, true));
    else for (int64_t next = 0; next < count; next += LANES) {
        const int64_t k = MIN(next, count - LANES);
        element sums[LANES];
        store_f32(step == 1 ? to + k : sums, total(from + k, taps, false));
        if (step > 1) _Pragma("GCC unroll 16") EACH_LANE to[(k + lane) * step] = sums[lane];
    }
}

/* The rows of all planes count as one list. */
static void band(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const sweep rows = work->along[0], columns = work->along[1];
    const int64_t size = work->shape->band, area = rows.sources * columns.sources;
    const span own = clipped(index * size, (index + 1) * size, work->shape->planes * rows.targets);
    patch taps = {.down = rows.tap_step * columns.taps * area + rows.source_step * columns.sources, .across = columns.tap_step * area + columns.source_step};
    for (int64_t line = own.first, plane = line / rows.targets, row = line % rows.targets; line < own.end; line++) {
        const reach down = rows.reaches[row];
        const element *from = work->windows + (plane * rows.taps + down.tap) * columns.taps * area + down.source * columns.sources;
        for (int64_t phase = 0; phase < MIN(columns.period, columns.targets); phase++)
            for (int64_t column = phase; column < columns.targets; column += columns.reaches[column].run * columns.period) {
                const reach across = columns.reaches[column];
                taps.rows = down.count, taps.columns = across.count;
                alike(work->cells + line * columns.targets + column, columns.period, across.run, from + across.tap * area + across.source, taps);
            }
        if (++row == rows.targets) row = 0, plane++;
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    job work = {(const element *)data[0], (element *)data[1], g};
    reach *table = (reach *)data[2];
    for (int k = 0; k < 2; k++) table = find_reaches(g->axes[k], table, &(sweep){0}, &work.along[k]);
    host->parallel(host, band, &work, PIECES(g->planes * g->axes[0].cells, g->band));
    return false;
}
