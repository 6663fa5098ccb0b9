OUTLINE void walk_lines(int lines, slab *s, const series *each, int64_t from, int64_t to, int64_t block, int64_t tap) {
    const vector start = *(const vector *)(s->weights + block + s->block_step - BLOCK);
#define WALK(lines, taps, is_lone) walk(lines, taps, is_lone, s, each, s->source + from, s->result + to, s->weights + block + tap, start)
    if (s->width < BLOCK) each->across.count < SHARED ? WALK(1, 2, true) : WALK(1, SHARED, true);
    else if (each->across.count < SHARED) WALK(1, 2, false);
    else lines > 1 ? WALK(WALKED_LINES, SHARED, false) : WALK(1, SHARED, false);
}

enum { SOURCE, WEIGHTS, BIAS, IMAGE = BIAS, RESULT, TABLE, PARTS };
typedef struct { int64_t outer, inner, channels, band, slab, tap_room, source_room, target_room; axis axes[2]; } geometry;
typedef struct { char *const *data; const geometry *shape; sweep along[2]; int64_t bands, slabs; bool streams, fetches; } job;

/* Targets with the same taps: where the first is, with its first source and weight, and each axis. */
typedef struct { int64_t from, to, tap; target_axis targets[2]; tap_axis taps[2]; } rectangle;

/* Covers a rectangle with tiles of `pixels` along axis `a`. The last block overlaps the one before. */
static void cover(slab *s, const rectangle *r, int a, int pixels) {
    void (*const tiles)(slab *, const series *, int64_t, int64_t, int64_t, int64_t) = pixels > 1 ? whole_tiles : single_pixels;
    const target_axis pixel = r->targets[a], line = r->targets[!a], next_tile = {0, pixels * pixel.source, pixels * pixel.target};
    const int64_t count = pixels > 1 ? pixel.count / PIXELS : pixel.count;
    /* A series of tiles goes through the blocks, or else along the line. */
    const int64_t blocks = s->width / BLOCK, weight_step = s->is_by_rows ? 0 : s->block_step;
    const bool by_blocks = s->is_by_rows ? s->pitch == 1 && blocks > count : blocks > MIN(count, 2);
    const int64_t most = by_blocks ? 1 : IS_GRADIENT ? LONGEST_RUN : count;
    series each = {r->taps[a], r->taps[!a], pixel, by_blocks ? (target_axis){0, BLOCK, BLOCK, weight_step} : next_tile, r->taps[!a].count};
    if (each.along.count * each.across.count > LONGEST_RUN) each.lines_in_run = MAX(LONGEST_RUN / (u32)each.along.count, 1);
    for (int64_t i = 0; i < line.count; i++)
        for (int64_t k = 0; k < count; k += most) {
            const int64_t from = r->from + i * line.source + k * next_tile.source, to = r->to + i * line.target + k * next_tile.target;
            const int64_t taken = MIN(most, count - k);
            if (IS_GRADIENT && s->unsummed + taken > LONGEST_RUN) carry(s);
            s->unsummed += taken;
            for (int64_t b = 0; b * BLOCK < s->width; b += by_blocks ? each.tiles.count : 1) {
                const int64_t plane = MIN(b * BLOCK, s->width - BLOCK), block = !s->is_by_rows ? b : s->pitch > 1 ? plane % s->pitch : 0;
                each.tiles.count = by_blocks && !b ? blocks : taken;
                tiles(s, &each, from + plane, to + plane, block * s->block_step, r->tap);
            }
        }
}

static void cover_one_by_one(const slab *s, const rectangle *r) {
    for (int64_t k = 0; k < s->width; k++) {
        const element *weights = s->weights + (s->pitch > 1 ? k % s->pitch : 0) * s->block_step, *source = s->source + r->from + k;
        element *result = s->result + r->to + k;
        for (int64_t row = 0; row < r->targets[0].count; row++)
            result[row * r->targets[0].target] = fold_one(source + row * r->targets[0].source, weights + r->tap, weights[s->block_step - BLOCK], r->taps[1], r->taps[0]);
    }
}

/* Where pixels are whole cache lines and vectors are not, tiles use those lines better. */
INLINE bool suits_walks(const slab *s, const rectangle *r, int a) {
    if (IS_GRADIENT || (REGISTER < 64 && s->pitch * WIDEST % 64 == 0)) return false;
    const bool is_small = r->taps[a].count == SHARED && r->taps[!a].count > 1 && r->taps[!a].count <= SHARED;
    return is_small && r->taps[a].source == r->targets[a].source && r->targets[a].count >= PIXELS;
}

/* Covers a rectangle with walks along axis `a`. */
static void cover_by_walks(slab *s, const rectangle *r, int a) {
    const series each = {r->taps[a], r->taps[!a], r->targets[a], r->targets[!a]};
    const bool is_lone = s->width < BLOCK, shares = !is_lone && each.across.count == SHARED && each.across.source == each.tiles.source;
    for (int64_t i = 0, lines; i < each.tiles.count; i += lines) {
        lines = shares && i + WALKED_LINES <= each.tiles.count ? WALKED_LINES : 1;
        for (int64_t k = 0; k < s->width; k += is_lone ? 1 : LANES) {
            /* The last block overlaps the one before, and its first vector may hold nothing new. */
            const int64_t b = k / BLOCK, half = k % BLOCK || k + LANES >= s->width ? LANES : 0;
            const int64_t plane = is_lone ? k : MIN(b * BLOCK, s->width - BLOCK) + half;
            const int64_t block = !s->is_by_rows ? b * s->block_step + half : s->pitch > 1 ? plane % s->pitch * s->block_step : 0;
            walk_lines(lines, s, &each, r->from + i * each.tiles.source + plane, r->to + i * each.tiles.target + plane, block, r->tap);
        }
    }
}

INLINE void skip(rectangle *r, int a, int64_t count) {
    r->from += count * r->targets[a].source, r->to += count * r->targets[a].target, r->targets[a].count -= count;
}

/* Tiles lie along the rows, and then down the columns that are left. */
INLINE void fill(slab *s, rectangle r) {
    for (int a = 0; a < 2; a++) {
        tap_axis *taps = &r.taps[a];
        if (taps->source >= 0) continue;
        r.from += (taps->count - 1) * taps->source, r.tap += (taps->count - 1) * taps->weight;
        taps->source *= -1, taps->weight *= -1;
    }
    if (!IS_GRADIENT && s->is_by_rows) { /* All the elements of a row are the planes of one pixel. */
        s->width = r.targets[1].count * s->pitch, r.targets[1].count = 1;
        if (s->width < BLOCK && !suits_walks(s, &r, 0)) return cover_one_by_one(s, &r);
    }
    for (int a = 1; a >= 0; a--)
        if (suits_walks(s, &r, a)) return cover_by_walks(s, &r, a);
    for (int a = 1; a >= 0; a--) {
        const int64_t count = r.targets[a].count, rest = count % PIXELS;
        if (count < PIXELS) continue;
        cover(s, &r, a, PIXELS);
        if (!rest) return;
        /* Single pixels are slow, so a last tile overlaps where no sum would count it twice. */
        const bool overlaps = !IS_GRADIENT && rest > 1 && (!a || r.targets[0].count < PIXELS);
        skip(&r, a, count - (overlaps ? PIXELS : rest));
        if (overlaps) return cover(s, &r, a, PIXELS);
    }
    cover(s, &r, 1, 1);
}

static void sweep_band(slab *s, const sweep along[2], span rows, int64_t first_source) {
    const int64_t columns = along[1].targets, row_period = along[0].period, period = along[1].period;
    const int64_t pitch = s->pitch, source_row = along[1].sources * pitch, tap_row = along[1].taps * BLOCK;
    for (int64_t row_phase = rows.first; row_phase < MIN(rows.first + row_period, rows.end); row_phase++)
        for (int64_t row = row_phase; row < rows.end; row += along[0].reaches[row].run * row_period) {
            const reach down = along[0].reaches[row];
            const int64_t height = MIN(down.run, row_period > 1 ? PIECES(rows.end - row, row_period) : rows.end - row);
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += along[1].reaches[column].run * period) {
                    const reach across = along[1].reaches[column];
                    const bool has_taps = down.count && across.count;
                    fill(s, (rectangle){
                        has_taps * ((down.source - first_source) * source_row + across.source * pitch),
                        ((row - rows.first) * columns + column) * pitch,
                        down.tap * tap_row + across.tap * BLOCK,
                        { {height, has_taps * along[0].advance * source_row, row_period * columns * pitch},
                          {across.run, has_taps * along[1].advance * pitch, period * pitch} },
                        { {has_taps * down.count, has_taps * along[0].source_step * source_row, along[0].tap_step * tap_row},
                          {has_taps * across.count, has_taps * along[1].source_step * pitch, along[1].tap_step * BLOCK} },
                    });
                }
        }
}

