enum { PLANES = MAX(LANES, SIDE), LONGEST_RUN = 32, SHORT_RUN = 16 };
/* A launch makes the targets `part` of axis `cut`, and `repeats` more bands after each. */
typedef struct { int64_t outer, inner, length; f64 setting; span part; int64_t band, repeats, cut, group, batch, is_by_rows, table_room, tap_room, cell_room, window_room; axis axes[3]; } geometry;
typedef struct { char *const *data; const geometry *shape; sweep windows[3], cells[3]; int64_t bands, width, planes, groups; bool fetches; } job;
typedef struct { int64_t offset, position; } kernel_tap; /* The offset is in bytes. */
/* A vector's sources are `spacing` elements apart: 1, 2, or 0 where it has a lone target. */
typedef struct { char *array[ARRAYS]; int64_t length; f64 setting; int spacing, back, odd; bool fetches; } places;

/* Every second element of two vectors is quickest picked within each 16 bytes. That deals the
 * targets to the lanes in another order, in which half of those bytes move as a unit. */
enum { UNIT = 8 / WIDEST, STRIPS = REGISTER / 16 };
#define ARRANGED(x, order) ({ const __auto_type given = x; const vbool unit = lane_numbers() / UNIT, picks = (order) * UNIT + lane_numbers() % UNIT; PICK(given, given, picks); })
#define DEALT(x) ARRANGED(x, unit / 2 + unit % 2 * STRIPS)
#define UNDEALT(x) ARRANGED(x, unit % STRIPS * 2 + unit / STRIPS)
/* Two taps side by side pick the even and the `odd` elements of the same loads. For one by itself,
 * the second load starts one element `back`, so as to end with the last source. */
#define EVERY_SECOND(type, from) ({ \
    const __auto_type low = load_##type(from); \
    const __auto_type high = load_##type(from + (LANES - at.back) * sizeof(element)); \
    const vbool unit = lane_numbers() / UNIT, evens = unit / 2 * 2 * UNIT + lane_numbers() % UNIT * 2; \
    const vbool picks = evens + (mask)at.odd + unit % 2 * (mask)(LANES + at.back); \
    PICK(low, high, picks); })
#define SOURCES(type, from) (at.spacing == 1 ? load_##type(from) : at.spacing ? EVERY_SECOND(type, from) : load_one_##type(from))
#define LOCALS(type, from) (at.spacing == 1 ? load_##type(from) : at.spacing ? DEALT(load_##type(from)) : load_one_##type(from))
#define STORE(type, to, x) (at.spacing == 1 ? store_##type(to, x) : at.spacing ? store_##type(to, UNDEALT(x)) : store_one_##type(to, x))

/* The terms of a walk need 32 registers. With steps of a multiple of 1 KiB it would use few of the cache's sets. */
INLINE bool is_walked(int64_t taps, reach columns, int64_t run, int64_t step) {
    return REGISTER == 64 && taps == 9 && columns.count == 3 && run > 3 && step * sizeof(element) % 1024;
}
#define EACH_OF_THREE(k) _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)

INLINE void list_taps(kernel_tap *taps, const sweep s[3], reach a, reach b, reach c, int64_t width) {
    for (int64_t i = 0; i < a.count; i++)
        for (int64_t j = 0; j < b.count; j++) {
            const int64_t line = (a.source + i * s[0].source_step) * s[1].sources + b.source + j * s[1].source_step;
            const int64_t position = (a.tap + i * s[0].tap_step) * s[1].taps + b.tap + j * s[1].tap_step;
            kernel_tap tap = {(line * s[2].sources + c.source) * width, position * s[2].taps + c.tap};
            for (int64_t k = 0; k < c.count; k++, tap.offset += s[2].source_step * width, tap.position += s[2].tap_step) *taps++ = tap;
        }
}

/* Each run lists its taps anew. So runs lie along the last axis unless they have few vectors, and another's are far longer. */
static int axis_of_runs(const sweep s[3], const span box[3], int64_t width) {
    int best = 2;
    for (int64_t k = 2, longest = 0; k >= 0 && longest * width < SHORT_RUN * LANES; k--) {
        int64_t runs = 0;
        for (int64_t t = box[k].first; t < box[k].end; t++) runs += s[k].reaches[t].run == 1;
        const int64_t mean = (box[k].end - box[k].first) / MAX(runs, 1);
        if (mean > 2 * longest) best = k, longest = mean;
    }
    return best;
}

/* The pass over each window */

