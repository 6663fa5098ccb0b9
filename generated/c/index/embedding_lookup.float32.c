/* Gather of 4-byte elements */
#define WIDEST 4
#include "simd.h"

#include "../loops/finds_stray.93c82084.h"
enum { SIZE = 4, TASK_BYTES = 1 << 16, ROW_COST = 16, CACHE_LINE = 64, AHEAD = 24, WRITTEN_AHEAD = 2048, LONG_ROW = 2048, SHORT_LIST = 8 };

typedef vu32 vector;
#define load load_u32
#define store store_u32


#include "../loops/store_part.e9072c38.h"
#include "../loops/copy_strip.a9422984.h"
#include "../loops/stream_rows.9eba46ad.h"
/* From `x + places[k] * stride`. Dense rows are one strip. */
static void copy_rows(const job *work, char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t strip) {
    const int64_t bytes = work->row_bytes;
    if (!work->is_dense) {
        for (int64_t k = 0; k < n; k++) copy_strip(z + k * bytes, x + places[k] * stride, work->inner, strip, work->strip_width);
        return;
    }
    if (work->is_far && bytes > CACHE_LINE) {
        for (int64_t k = 0; k < MIN(n, AHEAD); k++) prefetch_row(x + places[k] * stride, bytes);
        return (work->streams ? stream_rows : copy_fetching)(z, x, places, n, stride, bytes);
    }
    for (int64_t k = 0; work->is_far && k < n; k++) __builtin_prefetch(x + places[k] * stride);
    if (bytes == SIZE) return copy_short_rows(z, x, places, n, stride, SIZE, SIZE);
    if (bytes <= 8) return copy_short_rows(z, x, places, n, stride, bytes, 4);
    if (bytes <= 16) return copy_short_rows(z, x, places, n, stride, bytes, 8);
    if (bytes <= 32) return copy_short_rows(z, x, places, n, stride, bytes, 16);
    if (bytes <= 64) return copy_short_rows(z, x, places, n, stride, bytes, 32);
    if (bytes <= 128) return copy_short_rows(z, x, places, n, stride, bytes, 64);
    (work->streams ? stream_rows : copy_fetching)(z, x, places, n, stride, bytes);
}

#include "../loops/kernel.6b0f7bc5.h"
