/* How a band lies in an array: as `rows` of the `size` along the cut, in each of several lines. */
typedef struct { span rows; int64_t size, lines, row; planes mixed; } slab;

static slab slab_of(const job *work, bool per_window, span rows, int64_t group) {
    const geometry *g = work->shape;
    slab s = {rows, .lines = 1, .row = 1};
    for (int k = 0; k < 3; k++) {
        const int64_t size = per_window ? g->axes[k].windows : g->axes[k].cells;
        if (k < g->cut) s.lines *= size;
        else if (k > g->cut) s.row *= size;
        else s.size = size;
    }
    const int64_t stride = g->axes[g->cut].stride, windows = IS_GRADIENT ? g->band / stride : g->band;
    s.mixed = (planes){group * work->width, work->width, work->planes, g->inner, g->repeats, g->repeats ? (per_window ? windows : windows * stride) * s.row : 0};
    return s;
}

/* Moves some of a slab's rows between an array and the workspace. */
static void exchange_rows(__typeof__(interleave) move, const slab *s, span rows, char *array, char *piece) {
    for (int64_t line = 0; line < s->lines; line++) {
        const int64_t before = line * (s->rows.end - s->rows.first) + rows.first - s->rows.first;
        const span pixels = {(line * s->size + rows.first) * s->row, (line * s->size + rows.end) * s->row};
        move(s->mixed, array, s->lines * s->size * s->row, pixels, piece + before * s->row * s->mixed.width * sizeof(element));
    }
}

