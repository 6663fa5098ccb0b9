/* Visits candidates in order, and keeps each that clashes with none kept before. */
#define WIDEST 4
#include "simd.h"

typedef f32 number;
typedef vf32 vector;

enum { BY_AREA, BY_TABLE, DELIVER };
enum { SIEVE = 64 }; /* Kept candidates that it pays to compare all the rest with. */

typedef struct {
    int64_t mode, count, ranked, most, row_step, column_step, index_size;
} layout;

/* A rectangle in each lane. Unused lanes have an area of NaN, which clashes with nothing. */
typedef struct {
    vector top, left, bottom, right, area;
} rectangles;

#define AT(row, column) (*(const number *)(so_far->table + (row) * so_far->given.row_step + (column) * so_far->given.column_step))
#define RECTANGLE(i) rectangle_of(AT(i, 0), AT(i, 1), AT(i, 2), AT(i, 3))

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

typedef struct {
    layout given;
    const char *table;
    number threshold;
    int64_t *kept, count;
    rectangles *others;
} progress;

/* Whether candidate i clashes with any of the first `count` that were kept. */
INLINE bool is_beaten(const progress *so_far, int64_t i, int64_t count) {
    if (so_far->given.mode == BY_AREA) return clashes(RECTANGLE(i), so_far->others, count, so_far->threshold);
    for (int64_t k = 0; k < count; k++)
        if (AT(i, so_far->kept[k]) > so_far->threshold) return true;
    return false;
}

INLINE void visit(progress *so_far, int64_t i) {
    const int64_t count = so_far->count;
    if (is_beaten(so_far, i, count)) return;
    so_far->kept[so_far->count++] = i;
    if (so_far->given.mode == BY_TABLE) return;
    const rectangles own = RECTANGLE(i);
    rectangles *last = so_far->others + count / LANES;
    if (count % LANES == 0) *last = (rectangles){.area = splat_f32(__builtin_nan(""))};
    last->top[count % LANES] = own.top[0];
    last->left[count % LANES] = own.left[0];
    last->bottom[count % LANES] = own.bottom[0];
    last->right[count % LANES] = own.right[0];
    last->area[count % LANES] = own.area[0];
}

typedef struct { number score; int64_t index; } candidate;

INLINE bool precedes(candidate a, candidate b) { return (a.score > b.score) | ((a.score == b.score) & (a.index < b.index)); }

static void sink(candidate *heap, int64_t size, int64_t place, candidate moved) {
    for (int64_t child; (child = 2 * place + 1) < size; heap[place] = heap[child], place = child) {
        child += child + 1 < size && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], moved)) break;
    }
    heap[place] = moved;
}

/* Where the ranked candidates were too few, those after the `last` come from a heap. */
OUTLINE void visit_the_rest(progress *so_far, const number *scores, number lowest, candidate last, candidate *heap) {
    int64_t size = 0;
    for (int64_t i = 0; i < so_far->given.count; i++) {
        const candidate next = {scores[i], i};
        const bool is_new = i != last.index && !precedes(next, last);
        if (next.score > lowest && is_new && !is_beaten(so_far, i, MIN(so_far->count, SIEVE))) heap[size++] = next;
    }
    for (int64_t place = size / 2; place--;) sink(heap, size, place, heap[place]);
    while (size-- && so_far->count < so_far->given.most) {
        visit(so_far, heap[0].index);
        sink(heap, size, 0, heap[size]);
    }
}

/* `kept` is a count, followed by the indices. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    int64_t *kept = (int64_t *)data[0] + 1;
    if (given.mode == DELIVER) {
        for (int64_t k = 0; k < kept[-1]; k++) {
            if (given.index_size == 4) ((i32 *)data[1])[k] = kept[k];
            else ((i64 *)data[1])[k] = kept[k];
        }
        return false;
    }
    const number *ranked = (const number *)data[2], threshold = *(const number *)data[4], lowest = *(const number *)data[5];
    const int64_t *order = (const int64_t *)data[3], last = given.ranked - 1;
    if (given.mode == BY_AREA && !(0 <= threshold && threshold <= 1)) return true;

    progress so_far = {given, data[1], threshold, kept, 0, (rectangles *)data[6]};
    for (int64_t rank = 0; rank <= last && so_far.count < given.most; rank++)
        if (ranked[rank] > lowest) visit(&so_far, order[rank]);
    if (so_far.count < given.most && given.ranked < given.count && !(ranked[last] <= lowest))
        visit_the_rest(&so_far, (const number *)data[7], lowest, (candidate){ranked[last], order[last]}, (candidate *)data[8]);
    kept[-1] = so_far.count;
    return false;
}
