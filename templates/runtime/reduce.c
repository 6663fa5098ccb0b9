/* Walks a staged reduction.
 *
 * A *block* is a run of neighbouring slices, which goes through all of the program's steps while it
 * is in cache. Its slices are cut into *pieces*, whose results are merged pairwise. Vectors run
 * along the slices or across them, whichever is contiguous. An array that several steps would each
 * have to stage is *packed* instead: its part of the block is copied once, to or from a dense matrix.
 *
 * Pieces depend on sizes alone. Threads take whole blocks, or aligned groups of 2^k pieces, which
 * are subtrees of the same pairwise merge; so the thread count never changes a result. */

enum {
    PIECE_VECTORS = 2048, /* Along a slice: 32 runs of 16 groups of 4. */
    PIECE_ROWS = 128,     /* Across slices: 32 groups of 4. */
    WIDEST_BLOCK = 1024,
    CACHED_BLOCK = 32768, /* Elements that one step can expect to leave in cache for the next. */
    MOST_PACKED = 2 * CACHED_BLOCK,
    STEP_ELEMENTS = 32, /* As many are gathered in the time that it takes to start a step. */
    SAMPLE = 32,
    LONG_ROW = 4096, /* Elements, from which on a row's ends, its sample and a cut through it cost little. */
    MOST_GROUPS = 64,
    SLOW_COST = 20, /* As of a program with an exponential. */
};

INLINE bool runs_along(const loop *nest) { return nest->lane >= nest->axes + nest->kept; }
INLINE const axis *slice_axis(const loop *nest) { return runs_along(nest) ? nest->row : nest->lane; }
INLINE const axis *piece_axis(const loop *nest) { return runs_along(nest) ? nest->lane : nest->row; }
INLINE bool stays_cached(const loop *nest) { return slice_axis(nest)->step * nest->length <= CACHED_BLOCK; }
INLINE bool is_in_memory(const loop *nest) {
    return nest->blocks * slice_axis(nest)->step * nest->length * widest_element(nest) >= streams_from() / 4;
}

/* Bytes for one value of each slice in a block. */
INLINE int64_t temporary_size(const loop *nest) { return (slice_axis(nest)->step + MOST_LANES + 7) / 8 * 64; }

/* A packed array's layout. An odd number of cache lines keeps its rows off each other's cache sets. */
INLINE int64_t packed_pitch(const loop *nest, int k) {
    return round_up((runs_along(nest) ? nest->length : nest->lane->step) * nest->arrays[k].size, 64) | 64;
}
INLINE int64_t packed_size(const loop *nest, int k) { return (runs_along(nest) ? nest->row->step : nest->length) * packed_pitch(nest, k); }

/* The steps that every block takes. A sample of a short slice is as much work as a pass. */
typedef struct {
    int steps, passes, samples;
} step_counts;

static step_counts count_usual_steps(const nf_program *program) {
    step_counts usual = {0};
    for (const nf_step *step = program->steps; step < program->steps + program->step_count; step++) {
        if (step->guard >= 0) continue;
        usual.steps++;
        usual.passes += step->kind == NF_REDUCE || step->kind == NF_MAP_ELEMENTS;
        usual.samples += step->kind == NF_SAMPLE;
    }
    return usual;
}

/* A lone slice of short runs would be a piece for each run. Several are copied into one row instead. */
static bool may_fold(const loop *nest) {
    return nest->kept == 1 && nest->axes->size == 1 && nest->rank > 2 && nest->length && !nest->program->counts_positions;
}

static void choose_tile_axes(loop *nest, step_counts usual) {
    axis *kept = nest->axes, *reduced = nest->axes + nest->kept;
    const int lanes = nest->program->lanes, reduced_count = nest->rank - nest->kept;
    /* Each pass pads a short row to groups of four vectors, and along a slice folds the lanes too. Packing is paid for once. */
    const int64_t enough = MAX(MAX(lanes, 12), usual.passes + usual.samples > 1 ? MIN(3 * lanes, 48) : MIN(2 * lanes, 16));
    const int64_t wide = usual.passes > 1 && nest->length >= enough && nest->length * 16 <= MOST_PACKED ? 2 * lanes : lanes;
    axis *across = innermost_long(kept, nest->kept, MAX(wide, usual.steps * STEP_ELEMENTS / MAX(nest->length, 1)));
    /* Folded runs need only be long enough to copy, and to sample. */
    axis *along = innermost_long(reduced, reduced_count, !may_fold(nest) ? enough : usual.samples ? SAMPLE / 2 : 4);
    bool is_along = along->size >= enough && across->size >= wide ? axis_cost(nest, along) <= axis_cost(nest, across)
                                                                   : along->size >= enough || (across->size < lanes && along->size > across->size);
    /* Across an outer axis each element is gathered alone, but a slice and its close neighbours are transposed together. */
    if (usual.passes > 1 && across != &kept[nest->kept - 1] && kept[nest->kept - 1].size >= 8 && along->size >= 2 * lanes) is_along = true;
    if (!nest->length) nest->lane = across, nest->row = reduced;
    else if (is_along) nest->lane = along, nest->row = innermost_long(kept, nest->kept, divide_up(256, along->size));
    else nest->lane = across, nest->row = innermost_long(reduced, reduced_count, divide_up(256, across->size));
}

/* Only a block that is one matrix, and fits the cache, is packed. An output that is written once gains nothing. */
static void plan_packing(loop *nest, uint64_t strided) {
    const nf_program *program = nest->program;
    const int64_t elements = nest->length * slice_axis(nest)->step;
    if (nest->rank - nest->kept > 1 || !elements || elements > MOST_PACKED || nest->lane->size < program->lanes) return;
    uint64_t used = 0, used_again = 0;
    for (const nf_step *step = program->steps; step < program->steps + program->step_count; step++) {
        if (step->kind == NF_SAMPLE && nest->length > 2 * SAMPLE) continue;
        for (int j = 0; j < step->reads + step->writes; j++) {
            if (step->operands[j] >= program->array_count) continue;
            const uint64_t bit = 1ULL << step->operands[j];
            if (j >= step->reads) nest->written |= bit;
            if (step->guard < 0) used_again |= used & bit, used |= bit;
        }
    }
    nest->packed = strided & used_again;
    for (uint64_t left = nest->packed; left; left &= left - 1) nest->stages_size += packed_size(nest, __builtin_ctzll(left));
}

static void plan_folding(loop *nest, bool is_staged) {
    if (!may_fold(nest) || nest->lane->size > (is_staged ? STAGED_TILE / 4 : 256)) return;
    axis *last = nest->axes + nest->rank - 1, *runs = last - (last == nest->lane);
    cut(runs, STAGED_TILE / nest->lane->size, 1);
    nest->folded = runs;
}

static void plan_reduce(loop *nest) {
    const nf_program *program = nest->program;
    const step_counts usual = count_usual_steps(program);
    choose_tile_axes(nest, usual);
    axis *lane = nest->lane, *row = nest->row;

    uint64_t strided = 0;
    bool is_staged = false, is_transposed = false;
    for (int k = 0; k < program->array_count; k++) {
        const array *each = &nest->arrays[k];
        if (!program->arrays[k].size || program->arrays[k].per_slice) continue;
        is_staged |= each->convert || each->is_swapped || lane->stride[k] != each->size;
        if (lane->stride[k] == each->size || !lane->stride[k] || (!row->stride[k] && row->size > 1)) continue;
        strided |= 1ULL << k, is_transposed |= llabs(row->stride[k]) < llabs(lane->stride[k]);
    }

    /* A staged tile is as long as it can be in the direction that its memory runs. */
    int64_t width = WIDEST_BLOCK, cached = CACHED_BLOCK / MAX(nest->length, 1);
    if (runs_along(nest)) {
        const int64_t fewest = is_transposed ? MIN(row->size, 16) : 1;
        cut(lane, is_staged ? STAGED_TILE / fewest : PIECE_VECTORS * program->lanes, MOST_LANES);
        width = MIN(width, MAX(MAX(cached, fewest), (usual.passes > 1 ? 4096 : CACHED_BLOCK) / lane->step));
        if (is_staged) width = MIN(width, STAGED_TILE / lane->step);
        plan_folding(nest, is_staged);
    } else {
        const bool is_wide = is_staged && !is_transposed && lane->size > 2 * MOST_LANES;
        cut(row, is_wide ? PIECE_ROWS / 4 : PIECE_ROWS, 4);
        if (!is_staged && lane->size <= LONG_ROW) width = LONG_ROW; /* Whole rows are one run of memory. */
        if (usual.passes > 1 && cached >= MOST_LANES) width = MIN(width, cached);
        if (is_staged) width = MIN(width, MAX(STAGED_TILE / (is_wide ? 1 : 2) / row->step, MOST_LANES));
    }
    nest->pieces = count_tiles(nest->axes + nest->kept, nest->rank - nest->kept);
    /* Narrower blocks, if there would be too few tiles to share out. */
    axis *slices = (axis *)slice_axis(nest);
    const int64_t unit = runs_along(nest) ? 1 : MOST_LANES, wanted = MIN(nest->work / TASK_WORK, 8);
    for (;; width /= 2) {
        cut(slices, width, unit);
        nest->blocks = count_tiles(nest->axes, nest->kept);
        if (nest->blocks * nest->pieces >= wanted || width / 2 < unit) break;
    }

    const int64_t rows = runs_along(nest) ? row->step : MAX(row->step, MIN(row->size, SAMPLE));
    const int64_t n = nest->folded ? nest->folded->step * lane->step : is_staged ? lane->step : MIN(lane->step, 2 * MAX(SAMPLE, program->lanes));
    plan_stages(nest, MAX(slices->step, rows * n));
    if (nest->folded) nest->stages_size *= 2; /* The second half holds the joined runs. */
    plan_packing(nest, strided);
    /* A row that ends within a cache line has that line both streamed and stored, which is very slow. */
    nest->streams = !program->rereads_outputs && !nest->folded && outgrows_cache(nest) && (lane->size % MOST_LANES == 0 || lane->step >= LONG_ROW);
    /* From the last-level cache, fetching pays only under long arithmetic. A sample has fetched much of its block already. */
    const bool is_slow = program->cost >= SLOW_COST && !usual.samples && nest->blocks > 1;
    nest->fetches_ahead = !is_staged && (stays_cached(nest) ? is_slow || is_in_memory(nest) : !runs_along(nest) && is_in_memory(nest));
    int results = 0;
    for (int s = 0; s < program->step_count; s++) results = MAX(results, program->steps[s].results);
    const int depth = 64 - __builtin_clzll(nest->pieces);
    nest->workspace_size = nest->stages_size + (program->temporary_count + depth * results) * temporary_size(nest);
    if (nest->pieces > 1 && nest->work >= 2 * TASK_WORK)
        nest->shared_size = (program->temporary_count + MOST_GROUPS * results) * temporary_size(nest);
}

typedef struct {
    loop_job job;
    int64_t offsets[MOST_OPERANDS + 1];
    int64_t width;
    char *temporaries; /* A step's results are neighbours among them. */
    uint64_t packed;   /* The nest's, unless threads share the block. */
    char *matrices[MOST_OPERANDS];
    /* For sharing one step's pieces out. */
    const nf_step *step;
    int64_t group;
    char *partials;
} block;

INLINE char *temporary(const block *at, int k) {
    return at->temporaries + (k - at->job.nest->program->array_count) * temporary_size(at->job.nest);
}

static void start_block(block *at, int64_t index) {
    const loop *nest = at->job.nest;
    for (int k = 0; k <= nest->program->array_count; k++) at->offsets[k] = 0;
    locate(nest, nest->axes, nest->kept, index, at->offsets, &at->width, &at->width);
}

/* Copies the block's part of each chosen array to its matrix, or back. */
static void move_packed(const block *at, uint64_t chosen, bool is_back) {
    const loop *nest = at->job.nest;
    const int64_t rows = runs_along(nest) ? at->width : nest->length, n = runs_along(nest) ? nest->length : at->width;
    for (; chosen; chosen &= chosen - 1) {
        const int k = __builtin_ctzll(chosen), size = nest->arrays[k].size;
        const nf_operand given = {address(&at->job, k, at->offsets), nest->row->stride[k], nest->lane->stride[k]};
        const nf_operand matrix = {at->matrices[k], packed_pitch(nest, k), size};
        copy_tile(is_back ? given : matrix, is_back ? matrix : given, rows, n, size);
    }
}

static void map_slices(const block *at, const nf_step *step, char *workspace) {
    const loop *nest = at->job.nest;
    nf_operand operands[MOST_OPERANDS];
    for (int j = 0; j < step->reads + step->writes; j++) {
        int k = step->operands[j];
        operands[j] = k < nest->program->array_count
                          ? (nf_operand){address(&at->job, k, at->offsets), 0, slice_axis(nest)->stride[k]}
                          : (nf_operand){temporary(at, k), 0, nest->program->arrays[k].size};
    }
    run_tile(nest, step, step->run, operands, (nf_tile){1, at->width, nest->length}, workspace, NULL);
}

/* Copies a piece's runs into one row for each array, and those that are written back again. */
static void run_folded(const loop *nest, const nf_step *step, nf_operand *operands, nf_tile tile, int64_t piece, char *workspace) {
    const axis *folded = nest->folded;
    const int64_t runs = MIN(folded->step, folded->size - piece % folded->count * folded->step), n = tile.n;
    nf_operand given[MOST_OPERANDS], joined[MOST_OPERANDS];
    for (int j = 0; j < step->reads + step->writes; j++) {
        const int k = step->operands[j];
        if (nest->program->arrays[k].per_slice) continue;
        given[j] = (nf_operand){operands[j].data, folded->stride[k], operands[j].step};
        operands[j] = joined[j] = dense(workspace + nest->stages_size / 2 + j * nest->stage_size, n, nest->arrays[k].size);
        if (j < step->reads) copy_tile(joined[j], given[j], runs, n, joined[j].step);
    }
    tile.n *= runs;
    run_tile(nest, step, step->run, operands, tile, workspace, NULL);
    for (int j = step->reads; j < step->reads + step->writes; j++) copy_tile(given[j], joined[j], runs, n, joined[j].step);
}

static void run_piece(const block *at, const nf_step *step, int64_t piece, char *results, char *workspace) {
    const loop *nest = at->job.nest;
    const int arrays = nest->program->array_count, count = step->reads + step->writes;
    const bool along = runs_along(nest);
    int64_t offsets[MOST_OPERANDS + 1], extent = 0, skip = 1;
    for (int k = 0; k <= arrays; k++) offsets[k] = at->offsets[k];
    locate(nest, nest->axes + nest->kept, nest->rank - nest->kept, piece, offsets, &extent, &extent);
    if (step->kind == NF_SAMPLE && piece_axis(nest)->size > 2 * SAMPLE) {
        extent = along && nest->length < LONG_ROW ? SAMPLE / 2 : SAMPLE;
        skip = piece_axis(nest)->size / extent;
    }
    /* A guarded pass leaves out the rows before the first that needs it, and after the last. */
    int64_t first = 0, end = at->width;
    if (along && step->guard >= 0) {
        const char *flags = temporary(at, step->guard);
        while (!flags[first]) first++;
        while (!flags[end - 1]) end--;
    }

    const bool fetches = nest->fetches_ahead && (step->results || is_in_memory(nest));
    nf_operand operands[MOST_OPERANDS], ahead[MOST_OPERANDS];
    for (int j = 0; j < count; j++) {
        const int k = step->operands[j];
        nf_operand by_slice;
        if (k >= arrays) {
            by_slice = (nf_operand){temporary(at, k), nest->program->arrays[k].size, 0};
        } else if (at->packed >> k & 1) {
            by_slice = (nf_operand){at->matrices[k], packed_pitch(nest, k), nest->arrays[k].size};
            if (!along) by_slice = flipped(by_slice);
            by_slice.data += piece * piece_axis(nest)->step * by_slice.step;
        } else {
            by_slice = (nf_operand){address(&at->job, k, offsets), slice_axis(nest)->stride[k], piece_axis(nest)->stride[k]};
        }
        by_slice.data += first * by_slice.row, by_slice.step *= skip;
        operands[j] = along ? by_slice : flipped(by_slice);
        if (!fetches) continue;
        /* The next block, or in a large one the next rows. What is broadcast is in cache already. */
        const int64_t distance = stays_cached(nest) ? at->width * by_slice.row : 4 * by_slice.step;
        ahead[j] = (nf_operand){(char *)((uintptr_t)by_slice.data + distance), operands[j].row, operands[j].row ? operands[j].step : 0};
    }
    for (int j = 0; j < step->results; j++)
        operands[count + j].data = results + j * temporary_size(nest) + first * nest->program->arrays[step->operands[count + j]].size;
    nf_tile tile = {along ? end - first : extent, along ? extent : at->width, nest->length,
                    offsets[arrays], piece_axis(nest)->stride[arrays], nest->streams, !along, fetches ? ahead : NULL};
    if (nest->folded && step->kind != NF_SAMPLE) run_folded(nest, step, operands, tile, piece, workspace);
    else run_tile(nest, step, along || !step->across ? step->run : step->across, operands, tile, workspace, NULL);
}

static void merge(const block *at, const nf_step *step, char *earlier, char *later) {
    nf_operand operands[2 * MOST_OPERANDS];
    for (int j = 0; j < step->results; j++) {
        operands[j].data = earlier + j * temporary_size(at->job.nest);
        operands[step->results + j].data = later + j * temporary_size(at->job.nest);
    }
    step->merge(operands, &(nf_tile){1, at->width});
}

/* Pairwise, as a binary counter carries: the stack holds one result for each set bit. */
static void run_pieces(const block *at, const nf_step *step, int64_t first, int64_t end, char *results, char *workspace) {
    const loop *nest = at->job.nest;
    const int64_t size = step->results * temporary_size(nest);
    char *stack[64];
    int depth = 0;
    for (int64_t piece = first; piece < end; piece++) {
        stack[depth] = depth ? workspace + nest->workspace_size - depth * size : results;
        run_piece(at, step, piece, stack[depth], workspace);
        if (!step->results) continue;
        for (int64_t bits = piece - first; bits & 1; bits >>= 1, depth--) merge(at, step, stack[depth - 1], stack[depth]);
        depth++;
    }
    for (; depth > 1; depth--) merge(at, step, stack[depth - 2], stack[depth - 1]);
    if (nest->streams) finish_streaming();
}

static void group_task(void *context, int64_t task, char *workspace) {
    const block *at = context;
    const loop *nest = at->job.nest;
    char *results = at->partials + task * at->step->results * temporary_size(nest);
    run_pieces(at, at->step, task * at->group, MIN((task + 1) * at->group, nest->pieces), results, workspace);
}

static void share_pieces(block *at, const nf_step *step, char *results, const nf_host *host) {
    const loop *nest = at->job.nest;
    const int64_t size = step->results * temporary_size(nest);
    const int64_t most = MIN(MIN(MOST_GROUPS, 8 * host->threads), nest->work / nest->blocks / TASK_WORK);
    for (at->step = step, at->group = 1; divide_up(nest->pieces, at->group) > most;) at->group *= 2;
    const int64_t groups = divide_up(nest->pieces, at->group);
    parallel(host, group_task, at, groups);
    if (!size) return;
    for (int64_t gap = 1; gap < groups; gap *= 2)
        for (int64_t g = 0; g + gap < groups; g += 2 * gap) merge(at, step, at->partials + g * size, at->partials + (g + gap) * size);
    memcpy(results, at->partials, size);
}

static bool any_set(const char *flags, int64_t count) { return memchr(flags, 1, count); }

/* With a host, the block's pieces are shared among its threads. */
static void run_block(block *at, char *workspace, const nf_host *host) {
    const loop *nest = at->job.nest;
    const nf_program *program = nest->program;
    for (const nf_step *step = program->steps; step < program->steps + program->step_count; step++) {
        if (step->guard >= 0 && !any_set(temporary(at, step->guard), at->width)) continue;
        char *results = step->results ? temporary(at, step->operands[step->reads + step->writes]) : NULL;
        if (step->kind == NF_MAP_SLICES) map_slices(at, step, workspace);
        else if (step->kind == NF_SAMPLE || nest->pieces == 1) run_piece(at, step, 0, results, workspace);
        else if (host) share_pieces(at, step, results, host);
        else run_pieces(at, step, 0, nest->pieces, results, workspace);
    }
}

static void blocks_task(void *context, int64_t task, char *workspace) {
    block at;
    at.job = *(const loop_job *)context;
    const loop *nest = at.job.nest;
    char *end_of_stages = at.temporaries = workspace + nest->stages_size;
    for (uint64_t left = at.packed = nest->packed; left; left &= left - 1)
        at.matrices[__builtin_ctzll(left)] = end_of_stages -= packed_size(nest, __builtin_ctzll(left));
    int64_t first = 0, end = nest->blocks;
    if (at.job.tasks > 1) first = end * task / at.job.tasks, end = end * (task + 1) / at.job.tasks;
    for (int64_t index = first; index < end; index++) {
        start_block(&at, index);
        if (at.packed) move_packed(&at, at.packed & ~nest->written, false);
        run_block(&at, workspace, NULL);
        if (at.packed) move_packed(&at, at.packed & nest->written, true);
    }
    if (nest->streams) finish_streaming();
}

static void run_reduce(const loop *nest, char *const *slots, char *shared, const nf_host *host) {
    loop_job job = {nest, slots, count_tasks(nest, nest->blocks, host->threads)};
    const bool blocks_suffice = nest->blocks >= 4 * host->threads || nest->blocks % host->threads == 0;
    if (!nest->shared_size || blocks_suffice || nest->work / nest->blocks < 2 * TASK_WORK) {
        if (job.tasks == 1) blocks_task(&job, 0, host->workspace);
        else parallel(host, blocks_task, &job, job.tasks);
        return;
    }
    block at = {job, .temporaries = shared, .partials = shared + nest->program->temporary_count * temporary_size(nest)};
    for (int64_t index = 0; index < nest->blocks; index++) {
        start_block(&at, index);
        run_block(&at, host->workspace, host);
    }
}
