/* A tile is PIXELS targets in a line that have the same taps, in a BLOCK of two vectors of planes.
 * Where targets lie as far apart as their sources, SHARED taps in a line share their loads. */
enum { PIXELS = 4, BLOCK = 2 * LANES, SHARED = 3, LONGEST_RUN = 32 };
#define UNROLLED _Pragma("GCC unroll 8")
#define EACH_PIXEL UNROLLED for (int p = 0; p < pixels; p++)

/* Taps along one axis, with the steps from one source to the next, and from one weight to the next. */
typedef struct { int64_t count, source, weight; } tap_axis;
/* Likewise for targets, or for tiles. */
typedef struct { int64_t count, source, target, weight; } target_axis;

/* Tiles, one after another. Their pixels, and the taps `along`, lie in the same direction. */
typedef struct { tap_axis along, across; target_axis pixels, tiles; int64_t lines_in_run; } series;

/* Memory that is fetched while the arithmetic goes on, `step` bytes for each tile. */
typedef struct { const char *next, *end; int64_t step; } forecast;

INLINE void fetch(forecast *ahead) {
    if (ahead->next >= ahead->end) return;
    for (int64_t at = 0; at < ahead->step; at += 64) __builtin_prefetch(ahead->next + at, 0, 2);
    ahead->next += MIN(ahead->step, ahead->end - ahead->next);
}

/* A task's arrays, with `pitch` elements from pixel to pixel, of which it has `width`. */
typedef struct {
    const element *source, *image;
    element *result;
    element *weights, *sums, *totals; /* Each is [block, tap, BLOCK]. The bias follows the taps. */
    int64_t width, pitch, block_step, unsummed;
    forecast next_sources, next_targets;
    bool streams, is_by_rows;
} slab;

/* Steps a pointer. GCC would keep every multiple of the step, in more registers than there are. */
#define STEP(pointer, by) ({ pointer += (by); __asm__("" : "+r"(pointer)); })

