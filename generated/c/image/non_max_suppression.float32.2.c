/* Visits candidates in order, and keeps each that clashes with none kept before. */
#define WIDEST 4
#include "simd.h"

typedef f32 number;
typedef vf32 vector;

enum { BY_AREA, BY_TABLE, DELIVER };

typedef struct {
    int64_t mode, count, most, row_step, column_step, index_size;
} layout;

/* A rectangle in each lane. Unused lanes have an area of NaN, which clashes with nothing. */
typedef struct {
    vector top, left, bottom, right, area;
} rectangles;

#define AT(row, column) (*(const number *)(table + (row) * given.row_step + (column) * given.column_step))

INLINE rectangles rectangle_of(number y0, number x0, number y1, number x1) {
    const number area = (y1 - y0) * (x1 - x0);
    return (rectangles){splat_f32(MIN(y0, y1)), splat_f32(MIN(x0, x1)), splat_f32(MAX(y0, y1)), splat_f32(MAX(x0, x1)), splat_f32(MAX(area, -area))};
}

/* Whether the intersection over union is above the threshold, for any of `count` others. */
INLINE bool clashes(rectangles own, const rectangles *others, int64_t count, number threshold) {
    const number nearly = threshold * (number)0.999;
    for (const rectangles *other = others; other < others + PIECES(count, LANES); other++) {
        const vector height = smaller_f32(own.bottom, other->bottom) - larger_f32(own.top, other->top);
        const vector width = smaller_f32(own.right, other->right) - larger_f32(own.left, other->left);
        const vector shared = larger_f32(height, (vector){0}) * width, whole = own.area + other->area - shared;
        const vbool is_near = (shared > nearly * whole) & (width > 0); /* Most pairs are spared the division. */
        if (any(is_near) && any(is_near & (shared / whole > threshold))) return true;
    }
    return false;
}

/* `kept` is a count, followed by the indices. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    int64_t *kept = (int64_t *)data[0] + 1, count = 0;
    if (given.mode == DELIVER) {
        for (int64_t k = 0; k < kept[-1]; k++) {
            if (given.index_size == 4) ((i32 *)data[1])[k] = kept[k];
            else ((i64 *)data[1])[k] = kept[k];
        }
        return false;
    }
    const char *table = data[1];
    const number *scores = (const number *)data[2], threshold = *(const number *)data[4], lowest = *(const number *)data[5];
    const int64_t *order = (const int64_t *)data[3];
    rectangles *others = (rectangles *)data[6];
    if (given.mode == BY_AREA && !(0 <= threshold && threshold <= 1)) return true;

    for (int64_t rank = 0; rank < given.count && count < given.most; rank++) {
        const int64_t i = order[rank];
        if (!(scores[rank] > lowest)) continue;
        if (given.mode == BY_TABLE) {
            int64_t k = 0;
            while (k < count && !(AT(i, kept[k]) > threshold)) k++;
            if (k < count) continue;
        } else {
            const rectangles own = rectangle_of(AT(i, 0), AT(i, 1), AT(i, 2), AT(i, 3));
            if (clashes(own, others, count, threshold)) continue;
            rectangles *last = others + count / LANES;
            if (count % LANES == 0) *last = (rectangles){.area = splat_f32(__builtin_nan(""))};
            last->top[count % LANES] = own.top[0];
            last->left[count % LANES] = own.left[0];
            last->bottom[count % LANES] = own.bottom[0];
            last->right[count % LANES] = own.right[0];
            last->area[count % LANES] = own.area[0];
        }
        kept[count++] = i;
    }
    kept[-1] = count;
    return false;
}
