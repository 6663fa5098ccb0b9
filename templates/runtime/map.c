/* Walks a map: every tile is independent.
 *
 * Kernels want long rows, and there are two ways to lengthen short ones. A short innermost axis is
 * *folded* into the next, and a *flat* tile joins all its rows. Either stages only the operands
 * that do not run on from one short row to the next. */

enum { SHORT_ROW = 16, FLAT_TILE = 2048, TRANSPOSED_COLUMNS = 768, TRANSPOSED_COLUMN_BYTES = 256, LONGEST_COLUMN = 2 * TRANSPOSED_COLUMN_BYTES };
enum { SMALLEST_CROSSED = 256 }; /* Elements of a tile that is worth transposing. */
enum { LONG_EXPRESSION = 40, JOINING_COST = 6 }; /* As a program's cost is counted. */

/* An axis along which an operand is contiguous, though it is not along the lanes. */
static axis *crossing_axis(const loop *nest) {
    for (int k = 0; k < nest->program->array_count; k++) {
        if (llabs(nest->lane->stride[k]) <= nest->arrays[k].size) continue;
        for (axis *each = nest->axes; each < nest->lane; each++)
            if (llabs(each->stride[k]) == nest->arrays[k].size) return each;
    }
    return NULL;
}

/* A row takes a kernel about as long as whole groups of vectors would. Whether that costs more than staging the rows as one. */
static bool padding_outweighs_staging(const loop *nest) {
    const nf_program *program = nest->program;
    const int64_t n = nest->lane->size, group = (program->cost < LONG_EXPRESSION ? 4 : 2) * program->lanes;
    int staged = 0;
    for (int k = 0; k < program->array_count; k++) staged += !runs_on(nest->row, nest->lane, k);
    const int64_t padding = round_up(n, group) - n;
    /* Costs are rough, so only rows that nearly double are joined. */
    return nest->row->size >= 8 && 4 * padding >= 3 * n && padding * program->cost > n * staged * JOINING_COST;
}

static bool outputs_run_on(const loop *nest, const axis *outer, const axis *inner) {
    for (int k = first_output(nest); k < nest->program->array_count; k++)
        if (!runs_on(outer, inner, k)) return false;
    return true;
}

/* Whether an input must be laid out afresh for its rows to take in the folded axis. */
INLINE bool resists_fold(const loop *nest, int k) { return nest->folded && !runs_on(nest->lane, nest->folded, k); }

static bool is_worth_folding(const loop *nest, const axis *crossing) {
    const axis *inner = nest->lane, *outer = inner - 1;
    if (nest->rank < 3 || inner->size >= MAX(SHORT_ROW, 4 * nest->program->lanes) || !outputs_run_on(nest, outer, inner)) return false;
    /* Otherwise the two make a good tile by themselves. */
    return inner->size * outer->size <= FLAT_TILE / 2 || (crossing && crossing != outer);
}

static bool is_worth_flattening(const loop *nest, const axis *crossing, uint64_t laid_out) {
    const nf_program *program = nest->program;
    const axis *row = nest->row, *lane = nest->lane;
    bool rows_join = row->size >= (program->cost >= LONG_EXPRESSION && lane->size % (4 * program->lanes) ? 8 : 64);
    for (int k = 0; k < program->array_count; k++)
        rows_join &= !row->stride[k] || laid_out >> k & 1 || (lane->stride[k] == nest->arrays[k].size && runs_on(row, lane, k));
    rows_join |= !crossing && padding_outweighs_staging(nest);
    /* The ends of a row are not streamed, and each waits for memory. */
    const bool streams_on = nest->streams && !crossing && outputs_run_on(nest, row, lane);
    return row->size > 1 && lane->size < MAX(program->lanes, streams_on ? FLAT_TILE : rows_join ? 8 * SHORT_ROW : SHORT_ROW);
}

/* Whether a copy is sooner made straight to its output than through a stage. */
static bool suits_direct_copy(const loop *nest) {
    if (!nest->program->is_copy || nest->is_flat || nest->folded) return false;
    bool is_crowded = true; /* Lines a page apart evict each other, unless one side is a stage. */
    for (int k = 0; k < 2; k++) {
        if (nest->arrays[k].convert || nest->arrays[k].is_swapped) return false;
        is_crowded &= MAX(llabs(nest->row->stride[k]), llabs(nest->lane->stride[k])) % PAGE == 0;
    }
    if (nest->is_crossed) return has_avx512() && !is_crowded;
    return !nest->streams && (needs_stage(nest, 0) || needs_stage(nest, 1));
}

/* Rows are cut at multiples of `unit`. */
static void plan_tiles(loop *nest, axis *crossing, int64_t unit, uint64_t laid_out) {
    const nf_program *program = nest->program;
    axis *lane = nest->lane;
    axis *row = nest->row = crossing ? crossing : innermost_long(nest->axes, nest->rank - 1, divide_up(64, lane->size));
    if (crossing && crossing->size * lane->size < SMALLEST_CROSSED) {
        /* Two short axes make too small a tile, so its rows are gathered along a long one. */
        axis *longer = innermost_long(nest->axes, nest->rank - 1, divide_up(FLAT_TILE / 2, lane->size));
        if (longer->size >= 8 * crossing->size) row = nest->row = longer, crossing = NULL;
    }
    nest->is_flat = is_worth_flattening(nest, crossing, laid_out);
    nest->is_crossed = crossing && !nest->is_flat;
    nest->is_direct = suits_direct_copy(nest);

    bool is_staged = false;
    int64_t fetched = 0; /* Bytes for each element. */
    for (int k = 0; k < program->array_count; k++) {
        is_staged |= needs_stage(nest, k);
        if (k < first_output(nest) && (row->stride[k] || row->size == 1)) fetched += llabs(lane->stride[k]);
    }
    /* A short kernel has no time to hide a whole tile's fetching in. */
    nest->fetches_ahead = nest->streams && (nest->is_crossed || (is_staged && 2 * program->cost >= fetched));
    is_staged |= nest->is_flat || nest->folded;

    if (nest->is_crossed) {
        const int64_t rows = (TRANSPOSED_COLUMN_BYTES << (nest->streams || has_avx512())) / widest_element(nest);
        cut(row, rows, 16);
        cut(lane, MIN(TRANSPOSED_COLUMNS * rows / row->step, FLAT_TILE), unit);
    } else {
        /* Unstaged tiles are only units of work to share out. Sixteen rows tend to end on a cache line. */
        const int64_t most = !is_staged      ? MAX(TASK_WORK / program->cost, nest->work / program->cost / 1024)
                             : nest->streams ? MIN(MAX(16 * lane->size, FLAT_TILE), STAGED_TILE)
                                             : FLAT_TILE;
        cut(lane, most, unit);
        cut(row, most / lane->step, nest->is_flat ? 16 : 1);
    }
    nest->blocks = count_tiles(nest->axes, nest->rank);
    plan_stages(nest, row->step * ((is_staged ? lane->step : MIN(lane->step, program->lanes)) + (nest->is_crossed ? 128 : 0)));
}

/* Plans tiles as if the two innermost axes were one, and then counts their extent in the outer of them. */
static void plan_folded(loop *nest, axis *crossing) {
    const axis *inner = nest->folded = nest->lane;
    axis *lane = --nest->lane;
    const axis outer = *lane;
    nest->kept = --nest->rank;
    int64_t strides[MOST_OPERANDS];
    uint64_t laid_out = 0;
    for (int k = 0; k < nest->program->array_count; k++) {
        laid_out |= (uint64_t)resists_fold(nest, k) << k;
        strides[k] = resists_fold(nest, k) ? nest->arrays[k].size : inner->stride[k];
    }
    *lane = (axis){outer.size * inner->size, .stride = strides};
    plan_tiles(nest, crossing == lane ? crossing_axis(nest) : crossing, inner->size, laid_out);
    *lane = (axis){outer.size, lane->step / inner->size, lane->count, outer.stride};
    nest->workspace_size += nest->program->steps->reads * nest->stage_size;
}

/* An axis along which the next tile reads much the same memory of some input, or NULL. */
static axis *rereading_axis(const loop *nest) {
    for (int k = 0; k < first_output(nest); k++) {
        const int64_t step = llabs(nest->lane->stride[k]);
        if (!nest->is_crossed && step && !nest->row->stride[k] && nest->row->count > 1) return nest->row;
        if (!nest->is_crossed || step <= nest->arrays[k].size) continue;
        /* Short columns share their cache lines with those of the axis that continues them. */
        for (axis *each = nest->axes; each < nest->lane; each++)
            if (each != nest->row && each->count > 1 && llabs(each->stride[k]) < MIN(step, TRANSPOSED_COLUMN_BYTES)) return each;
    }
    return NULL;
}

/* Long rows are walked across where that fetches each piece of an input only once. */
static void order_tiles(loop *nest) {
    axis *lane = nest->lane, *inner = nest->streams && lane->count > 1 ? rereading_axis(nest) : NULL;
    if (!inner) return;
    const axis moving = *inner;
    *inner = *lane, *lane = moving;
    if (nest->row == inner) nest->row = lane;
    nest->lane = inner;
}

static void plan_map(loop *nest) {
    nest->lane = &nest->axes[nest->rank - 1];
    nest->streams = outgrows_cache(nest);
    /* Where layouts disagree, the axis that suits all of them best may be contiguous in none. */
    const int output = first_output(nest);
    if (nest->rank > 2 && llabs(nest->lane->stride[output]) != nest->arrays[output].size) sort_axes(nest, nest->axes, nest->rank, output);
    axis *crossing = crossing_axis(nest);
    if (is_worth_folding(nest, crossing)) plan_folded(nest, crossing);
    else plan_tiles(nest, crossing, MOST_LANES, 0);
    order_tiles(nest);
}

/* Runs too short to transpose, whose columns are contiguous. Those are lined up first, a few at a time. */
static void lay_out_by_columns(nf_operand to, nf_operand from, int64_t rows, int64_t n, int64_t length, int64_t step) {
    enum { COLUMNS = 32, PITCH = LONGEST_COLUMN + 64 };
    _Alignas(64) char lined_up[COLUMNS * PITCH];
    const int size = to.step;
    for (int64_t left = n * length, member = 0; left > 0; left -= COLUMNS, to.data += COLUMNS * size) {
        for (int k = 0; k < MIN(left, COLUMNS); k++) {
            const char *column = from.data + member * step;
            for (int64_t at = 0; at < rows * size; at += 64) __builtin_prefetch((void *)((uintptr_t)column + at + 8 * from.step), 0, 2);
            memcpy(lined_up + k * PITCH, column, rows * size);
            if (++member == length) member = 0, from.data += from.step;
        }
        copy_tile(to, (nf_operand){lined_up, size, PITCH}, rows, MIN(left, COLUMNS), size);
    }
}

/* Copies `rows` of `n` runs along the folded axis to a dense stage. */
static void lay_out(const loop *nest, int k, char *stage, nf_operand from, int64_t rows, int64_t n) {
    const int size = nest->arrays[k].size;
    const int64_t length = nest->folded->size, step = nest->folded->stride[k];
    nf_operand to = {stage, n * length * size, length * size};
    if (from.row == size && step && length * size < 64 && rows * size >= 64 && rows * size <= LONGEST_COLUMN)
        return lay_out_by_columns((nf_operand){stage, to.row, size}, from, rows, n, length, step);
    /* Of the two outer axes, the copy takes the one that is contiguous and not tiny, or else the longer. */
    if (rows == 1 || from.step == size || ((from.row != size || rows * length < 32) && rows < n)) {
        const int64_t count = rows;
        to = flipped(to), from = flipped(from), rows = n, n = count;
    }
    for (int64_t i = 0; i < n; i++)
        copy_tile((nf_operand){to.data + i * to.step, to.row, size}, (nf_operand){from.data + i * from.step, from.row, step}, rows, length, size);
}

/* Where an input's next tile most likely lies, or nothing. The kernel fetches it as it computes,
 * since staging would otherwise take turns with the arithmetic. A crossed tile's rows are too
 * short for a processor to foresee, so there it is the next row. */
static nf_operand likely_next(const loop *nest, nf_operand now, const nf_tile *tile) {
    const bool goes_along = nest->lane->count > 1 && nest->lane > nest->row;
    const int64_t distance = nest->is_crossed ? now.row : goes_along ? tile->n * now.step : tile->rows * now.row;
    if (!distance || now.step < 0 || now.step > 64 || (nest->is_flat && now.row != tile->n * now.step)) return (nf_operand){0};
    return (nf_operand){(char *)((uintptr_t)now.data + distance), now.row, now.step};
}

static void map_task(void *context, int64_t task, char *workspace) {
    const loop_job *job = context;
    const loop *nest = job->nest;
    const nf_step *step = nest->program->steps;
    const axis *innermost = nest->folded ? nest->folded : nest->lane;
    const int count = step->reads + step->writes;
    staged held[MOST_OPERANDS], laid_out[MOST_OPERANDS];
    for (int j = 0; j < step->reads; j++) held[j].data = laid_out[j].data = NULL;

    int64_t first = 0, end = nest->blocks;
    if (job->tasks > 1) first = end * task / job->tasks, end = end * (task + 1) / job->tasks;
    for (int64_t index = first; index < end; index++) {
        int64_t offsets[MOST_OPERANDS + 1], n = 0;
        nf_operand operands[MOST_OPERANDS], ahead[MOST_OPERANDS];
        nf_tile tile = {.streams = nest->streams, .ahead = nest->fetches_ahead ? ahead : NULL};
        for (int k = 0; k <= nest->program->array_count; k++) offsets[k] = 0;
        locate(nest, nest->axes, nest->rank, index, offsets, &tile.rows, &n);
        tile.n = nest->folded ? n * nest->folded->size : n;
        for (int j = 0; j < count; j++) {
            const int k = step->operands[j];
            const nf_operand given = operands[j] = (nf_operand){address(job, k, offsets), nest->row->stride[k], innermost->stride[k]};
            if (tile.ahead) ahead[j] = resists_fold(nest, k) ? (nf_operand){0} : likely_next(nest, given, &tile);
            if (!resists_fold(nest, k)) continue;
            const int64_t size = nest->arrays[k].size, rows = given.row ? tile.rows : 1;
            operands[j] = (nf_operand){workspace + nest->stages_size + j * nest->stage_size, given.row ? tile.n * size : 0, size};
            if (holds(&laid_out[j], given.data, rows, n)) continue;
            lay_out(nest, k, operands[j].data, (nf_operand){given.data, given.row, nest->lane->stride[k]}, rows, n);
            held[j].data = NULL;
        }
        if (nest->is_direct) copy_tile(operands[1], operands[0], tile.rows, tile.n, nest->arrays->size);
        else run_tile(nest, step, step->run, operands, tile, workspace, held);
    }
    if (nest->streams) finish_streaming();
}

static void run_map(const loop *nest, char *const *slots, const nf_host *host) {
    loop_job job = {nest, slots, count_tasks(nest, nest->blocks, host->threads)};
    if (job.tasks == 1) map_task(&job, 0, host->workspace);
    else parallel(host, map_task, &job, job.tasks);
}
