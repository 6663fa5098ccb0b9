/* A program's loop nest, and how one tile of it reaches a kernel.
 *
 * Axes are ordered by stride and fused where they can be. Two of them span a tile. An operand that
 * a kernel cannot use as it lies (strided, swapped, of another dtype, or shorter than a vector) is
 * staged, a tile at a time, in the thread's workspace. */

enum {
    MOST_OPERANDS = 64,
    MOST_LANES = 64,
    STAGED_TILE = 8192,  /* Elements. */
    STAGING_COST = 2,    /* Of one operand, as a program's cost is counted. */
    TASK_WORK = 1 << 16, /* In elements times cost; less is not worth handing over. */
};

typedef struct {
    int slot;
    int64_t offset;
    int size; /* Of an element as it is stored. */
    bool is_swapped;
    const nf_program *convert; /* Between the stored dtype and the kernel's, if they differ. */
} array;

typedef struct {
    int64_t size, step, count; /* `count` tiles, of `step` indices each. */
    int64_t *stride;           /* For each array, and last for the position in a slice. */
} axis;

typedef struct {
    const nf_program *program;
    array *arrays;
    axis *axes; /* The kept ones, then the reduced; each group outermost first. */
    int kept, rank;
    axis *row, *lane; /* The two that span a tile. */
    const axis *folded; /* A short axis inside `lane` that a map's rows take in whole, or NULL. */
    int64_t blocks, pieces; /* Tiles over the kept axes, and over the reduced. */
    int64_t length;         /* Of a slice. */
    int64_t work;
    int64_t stage_size, stages_size; /* Bytes for one staged operand, and for all. */
    int64_t workspace_size, shared_size;
    uint64_t packed, written; /* A bit for each array of a reduction. */
    bool is_flat; /* Short rows are joined into one. */
    bool is_crossed; /* An operand is transposed on its way in or out. */
    bool is_direct; /* A map only copies, and needs neither a stage nor its kernel. */
    bool streams, fetches_ahead;
} loop;

/* Ordering and fusing axes */

static int64_t total_stride(const loop *nest, const axis *each, int first_array) {
    int64_t total = 0;
    for (int k = first_array; k < nest->program->array_count; k++) total += llabs(each->stride[k]);
    return total;
}

static int64_t axis_cost(const loop *nest, const axis *each) { return total_stride(nest, each, 0); }

INLINE bool runs_on(const axis *outer, const axis *inner, int k) { return outer->stride[k] == inner->stride[k] * inner->size; }

static bool can_fuse(const loop *nest, const axis *outer, const axis *inner) {
    for (int k = 0; k <= nest->program->array_count; k++)
        if (!runs_on(outer, inner, k)) return false;
    return true;
}

/* Outermost first, for the arrays from `first_array` on. */
static void sort_axes(const loop *nest, axis *axes, int count, int first_array) {
    for (int k = 1; k < count; k++) {
        axis moving = axes[k];
        int at = k;
        for (; at && total_stride(nest, &axes[at - 1], first_array) < total_stride(nest, &moving, first_array); at--) axes[at] = axes[at - 1];
        axes[at] = moving;
    }
}

static int simplify_axes(const loop *nest, axis *axes, int count) {
    sort_axes(nest, axes, count, 0);
    int fused = 0;
    for (int k = 0; k < count; k++) {
        axis next = axes[k];
        if (fused && can_fuse(nest, &axes[fused - 1], &next)) next.size *= axes[--fused].size;
        axes[fused++] = next;
    }
    return fused;
}

/* The innermost axis with at least `enough` indices; failing that, the longest. */
static axis *innermost_long(axis *axes, int count, int64_t enough) {
    axis *longest = &axes[count - 1];
    for (axis *each = longest; each >= axes; each--) {
        if (each->size >= enough) return each;
        if (each->size > longest->size) longest = each;
    }
    return longest;
}

/* Cuts an axis into nearly equal tiles of at most `most` indices, a multiple of `unit` if it can. */
static void cut(axis *each, int64_t most, int64_t unit) {
    most = MAX(most, 1);
    if (most < unit) unit = 1;
    if (each->size <= most) each->step = MAX(each->size, 1);
    else each->step = round_up(divide_up(each->size, divide_up(each->size, most / unit * unit)), unit);
    each->count = MAX(divide_up(each->size, each->step), 1);
}

static int64_t count_tiles(const axis *axes, int count) {
    int64_t tiles = 1;
    for (int k = 0; k < count; k++) tiles *= axes[k].count;
    return tiles;
}

/* Of a map. */
INLINE int first_output(const loop *nest) { return nest->program->array_count - nest->program->steps->writes; }

/* Whether the arrays are too large for the outputs to be found in cache afterwards. */
static bool outgrows_cache(const loop *nest) {
    int64_t footprint = 0, mapped = 0;
    for (int k = 0; k < nest->program->array_count; k++) {
        int64_t bytes = nest->arrays[k].size;
        for (int a = 0; a < nest->rank; a++) bytes *= nest->axes[a].stride[k] ? nest->axes[a].size : 1;
        footprint += bytes;
        if (nest->program->is_map && k >= first_output(nest)) mapped += bytes;
    }
    return is_worth_streaming(footprint - mapped, mapped, streams_from());
}

static int64_t count_tasks(const loop *nest, int64_t tiles, int threads) {
    if (threads == 1) return 1;
    int64_t tasks = MIN(MIN(tiles, nest->work / TASK_WORK), 16 * threads);
    return tasks > threads && tasks < tiles ? tasks / threads * threads : MAX(tasks, 1);
}

/* Moves `offsets` to tile number `index` of `axes`, and gives its extents along the tile's axes. */
INLINE void locate(const loop *nest, const axis *axes, int count, int64_t index, int64_t *offsets,
                   int64_t *rows, int64_t *n) {
    for (const axis *each = axes + count - 1; each >= axes; each--) {
        int64_t at = index;
        if (index < each->count) index = 0;
        else if (each->count == 1) at = 0;
        else at = index % each->count, index /= each->count;
        at *= each->step;
        if (at)
            for (int k = 0; k <= nest->program->array_count; k++) offsets[k] += at * each->stride[k];
        if (each == nest->row) *rows = MIN(each->step, each->size - at);
        if (each == nest->lane) *n = MIN(each->step, each->size - at);
    }
}

/* Staging */

/* Whether an array is staged however long the rows are. */
static bool needs_stage(const loop *nest, int k) {
    const array *each = &nest->arrays[k];
    return each->convert || each->is_swapped || (nest->lane->stride[k] && nest->lane->stride[k] != each->size);
}

static int widest_element(const loop *nest) {
    int size = 1;
    for (int k = 0; k < nest->program->array_count; k++) size = MAX(size, MAX(nest->arrays[k].size, nest->program->arrays[k].size));
    return size;
}

/* Also counts staging in the work, which decides on threads. */
static void plan_stages(loop *nest, int64_t elements) {
    int operands = 0, staged = nest->is_flat || nest->folded;
    for (int k = 0; k < nest->program->array_count; k++) staged += !nest->program->arrays[k].per_slice && needs_stage(nest, k);
    nest->work += nest->work / nest->program->cost * staged * STAGING_COST;
    for (int s = 0; s < nest->program->step_count; s++)
        operands = MAX(operands, nest->program->steps[s].reads + nest->program->steps[s].writes);
    nest->stage_size = round_up((elements + MOST_LANES) * widest_element(nest), 64) + 64; /* Off each other's cache sets. */
    nest->workspace_size = nest->stages_size = (operands + 1) * nest->stage_size;
}

INLINE nf_operand dense(char *data, int64_t n, int size) { return (nf_operand){data, n * size, size}; }

static void convert(const nf_program *cast, nf_operand to, nf_operand from, int64_t rows, int64_t n) {
    cast->steps->run((nf_operand[]){from, to}, &(nf_tile){.rows = rows, .n = MAX(n, cast->lanes)});
}

/* A stage is dense, unless its array needs only copying. */
static void stage_input(const array *source, nf_operand from, int64_t rows, int64_t n, nf_operand stage, char *spare) {
    if (source->convert && !source->is_swapped && from.step == source->size && n >= source->convert->lanes) {
        convert(source->convert, stage, from, rows, n);
        return;
    }
    nf_operand stored = source->convert ? dense(spare, n, source->size) : stage;
    if (!copies_part(stored, from, rows, n, source->size, true)) copy_tile(stored, from, rows, n, source->size);
    if (source->is_swapped) swap_bytes(stored.data, rows * n, source->size);
    if (source->convert) convert(source->convert, stage, stored, 1, rows * n);
}

static void unstage_output(const array *target, nf_operand to, int64_t rows, int64_t n, nf_operand stage, char *spare) {
    if (target->convert && !target->is_swapped && to.step == target->size && n >= target->convert->lanes) {
        convert(target->convert, to, stage, rows, n);
        return;
    }
    nf_operand stored = target->convert ? dense(spare, n, target->size) : stage;
    if (target->convert) convert(target->convert, stored, stage, 1, rows * n);
    if (target->is_swapped) swap_bytes(stored.data, rows * n, target->size);
    if (!copies_part(to, stored, rows, n, target->size, false)) copy_tile(to, stored, rows, n, target->size);
}

/* What a stage already holds: a row that every tile repeats is laid out once. */
typedef struct {
    const char *data;
    int64_t rows, n;
} staged;

/* Whether it holds this already. If not, the caller must put it there. */
INLINE bool holds(staged *stage, const char *data, int64_t rows, int64_t n) {
    if (stage->data == data && stage->n == n && stage->rows >= rows) return true;
    *stage = (staged){data, rows, n};
    return false;
}

/* Runs a kernel on one tile. `operands` is as it lies in memory, and is used up. */
static void run_tile(const loop *nest, const nf_step *step, nf_kernel *kernel, nf_operand *operands,
                     nf_tile tile, char *workspace, staged *held) {
    const nf_program *program = nest->program;
    const int64_t rows = tile.rows, n = tile.n;
    const bool is_map = step->kind == NF_MAP_ELEMENTS || step->kind == NF_MAP_SLICES;
    if (nest->is_flat) tile.rows = 1, tile.n = rows * n;
    const bool is_short = tile.n < program->lanes;
    char *spare = workspace;
    nf_operand targets[MOST_OPERANDS];
    uint64_t staged_outputs = 0;

    for (int j = 0; j < step->reads + step->writes; j++) {
        int k = step->operands[j];
        if (k >= program->array_count) continue;
        const array *source = &nest->arrays[k];
        const nf_operand given = operands[j];
        const int size = program->arrays[k].size;
        const bool is_read = j < step->reads;
        const bool is_splat = is_map && is_read && !given.step && !(nest->is_flat && given.row);
        const bool is_dense = given.step == size && !(nest->is_flat && given.row != n * size && rows > 1);
        if (!source->convert && !source->is_swapped && (is_splat || (is_dense && !is_short))) continue;
        char *stage = workspace + (j + 1) * nest->stage_size;
        operands[j] = dense(stage, n, size);
        /* An odd number of cache lines keeps a transposition's rows off each other's cache sets. */
        if (nest->is_crossed && !is_short && !is_splat && !source->convert && !source->is_swapped) operands[j].row = round_up(n * size, 64) | 64;
        const nf_operand filled = is_splat ? dense(stage, 1, size) : operands[j];
        if (!is_read) {
            targets[j] = given, staged_outputs |= 1ULL << j, tile.streams = false;
            continue;
        }
        int64_t distinct_rows = given.row || (nest->is_flat && !is_splat) ? rows : MIN(rows, 1);
        int64_t distinct = is_splat ? 1 : n;
        if (is_splat) operands[j] = (nf_operand){stage, size, 0};
        if (distinct_rows == 1) operands[j].row = 0;
        if (held && !given.row && holds(&held[j], given.data, distinct_rows, distinct)) continue;
        stage_input(source, given, distinct_rows, distinct, filled, spare);
    }

    /* A short row is run as a whole vector, which spills into the next row or the stage's slack. */
    if (is_short && (is_map || kernel == step->across)) tile.n = program->lanes;
    kernel(operands, &tile);

    for (; staged_outputs; staged_outputs &= staged_outputs - 1) {
        int j = __builtin_ctzll(staged_outputs), k = step->operands[j];
        unstage_output(&nest->arrays[k], targets[j], rows, n, operands[j], spare);
    }
}

typedef struct {
    const loop *nest;
    char *const *slots;
    int64_t tasks;
} loop_job;

INLINE char *address(const loop_job *job, int k, const int64_t *offsets) {
    const array *source = &job->nest->arrays[k];
    return job->slots[source->slot] + source->offset + offsets[k];
}
