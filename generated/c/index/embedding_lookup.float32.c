/* Gather of 4-byte elements */
#define WIDEST 8
#include "simd.h"

#include "../loops/finds_stray.93c82084.h"
enum { SIZE = 4, TASK_BYTES = 1 << 16, ROW_COST = 16, CACHE_LINE = 64, AHEAD = 8, SHORT_LIST = 8 };

#include "../loops/copy_strip.0e4e2ae9.h"
#include "../loops/stream_rows.8050aa40.h"
/* From `x + places[k] * stride`. Dense rows are one strip. */
static void copy_rows(const job *work, char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t strip) {
    const int64_t bytes = work->row_bytes;
    if (!work->is_dense) {
        for (int64_t k = 0; k < n; k++) copy_strip(z + k * bytes, x + places[k] * stride, work->inner, strip, work->strip_width);
        return;
    }
    if (bytes == SIZE) return copy_short_rows(z, x, places, n, stride, SIZE, SIZE);
    if (bytes <= 8) return copy_short_rows(z, x, places, n, stride, bytes, 4);
    if (bytes <= 16) return copy_short_rows(z, x, places, n, stride, bytes, 8);
    if (bytes <= 32) return copy_short_rows(z, x, places, n, stride, bytes, 16);
    if (bytes <= 64) return copy_short_rows(z, x, places, n, stride, bytes, 32);
    if (bytes <= 128) return copy_short_rows(z, x, places, n, stride, bytes, 64);
    if (work->streams) return stream_rows(z, x, places, n, stride, bytes);
    for (int64_t k = 0; k < n; k++, z += bytes) {
        prefetch_row(x + places[MIN(k + AHEAD, n - 1)] * stride, bytes);
        __builtin_memcpy(z, x + places[k] * stride, bytes);
    }
}

#include "../loops/kernel.b6dc7c68.h"
