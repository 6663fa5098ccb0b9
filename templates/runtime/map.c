/* Walks a map: every tile is independent. */

enum { SHORT_ROW = 16, FLAT_TILE = 2048, TRANSPOSED_ROW_BYTES = 256, TRANSPOSED_TILE = 49152 };
enum { LONG_EXPRESSION = 40, STAGING_COST = 6 }; /* As a program's cost is counted. */

/* An axis along which an operand is contiguous, though it is not along the lanes. */
static axis *crossing_axis(const loop *nest) {
    for (int k = 0; k < nest->program->array_count; k++) {
        if (llabs(nest->lane->stride[k]) <= nest->arrays[k].size) continue;
        for (axis *each = nest->axes; each < nest->lane; each++)
            if (llabs(each->stride[k]) == nest->arrays[k].size) return each;
    }
    return NULL;
}

/* A kernel rounds each row up to whole groups of vectors. Whether that costs more than staging the rows as one. */
static bool padding_outweighs_staging(const loop *nest) {
    const nf_program *program = nest->program;
    const int64_t n = nest->lane->size, group = (program->cost < LONG_EXPRESSION ? 4 : 2) * program->lanes;
    int staged = 0;
    for (int k = 0; k < program->array_count; k++) staged += nest->row->stride[k] != n * nest->lane->stride[k];
    const int64_t padding = round_up(n, group) - n;
    /* Costs are rough, so only rows that nearly double are joined. */
    return nest->row->size >= 8 && 4 * padding >= 3 * n && padding * program->cost > n * staged * STAGING_COST;
}

static void plan_map(loop *nest) {
    const nf_program *program = nest->program;
    axis *lane = nest->lane = &nest->axes[nest->rank - 1];
    axis *crossing = crossing_axis(nest);
    axis *row = nest->row = crossing ? crossing : innermost_long(nest->axes, nest->rank - 1, divide_up(64, lane->size));

    bool is_staged = false, rows_join = row->size >= (lane->size % (4 * program->lanes) ? 8 : 64);
    for (int k = 0; k < program->array_count; k++) {
        const array *each = &nest->arrays[k];
        is_staged |= each->convert || each->is_swapped || (lane->stride[k] && lane->stride[k] != each->size);
        rows_join &= !row->stride[k] || (lane->stride[k] == each->size && row->stride[k] == lane->size * each->size);
    }
    rows_join |= !crossing && padding_outweighs_staging(nest);
    nest->is_flat = row->size > 1 && lane->size < MAX(program->lanes, rows_join ? 8 * SHORT_ROW : SHORT_ROW);
    nest->streams = outgrows_cache(nest);

    /* Unstaged tiles are only units of work to share out. */
    int64_t most = nest->is_flat || is_staged ? FLAT_TILE : MAX(TASK_WORK / program->cost, nest->work / program->cost / 1024);
    nest->is_crossed = crossing && !nest->is_flat;
    if (nest->is_crossed) {
        cut(row, TRANSPOSED_ROW_BYTES / nest->arrays[0].size, 16);
        cut(lane, MIN(TRANSPOSED_TILE / row->step, FLAT_TILE), MOST_LANES);
    } else {
        cut(lane, most, MOST_LANES);
        cut(row, most / lane->step, nest->is_flat ? 16 : 1);
    }
    nest->blocks = count_tiles(nest->axes, nest->rank);
    const int64_t staged_row = is_staged || nest->is_flat ? lane->step : MIN(lane->step, program->lanes);
    plan_stages(nest, row->step * (staged_row + (nest->is_crossed ? 128 : 0)));
}

static void map_task(void *context, int64_t task, char *workspace) {
    const loop_job *job = context;
    const loop *nest = job->nest;
    const nf_step *step = nest->program->steps;
    const int count = step->reads + step->writes;
    staged held[MOST_OPERANDS];
    for (int j = 0; j < step->reads; j++) held[j].data = NULL;

    int64_t first = 0, end = nest->blocks;
    if (job->tasks > 1) first = end * task / job->tasks, end = end * (task + 1) / job->tasks;
    for (int64_t index = first; index < end; index++) {
        int64_t offsets[MOST_OPERANDS + 1];
        nf_operand operands[MOST_OPERANDS];
        nf_tile tile = {.streams = nest->streams};
        for (int k = 0; k <= nest->program->array_count; k++) offsets[k] = 0;
        locate(nest, nest->axes, nest->rank, index, offsets, &tile.rows, &tile.n);
        for (int j = 0; j < count; j++) {
            int k = step->operands[j];
            operands[j] = (nf_operand){address(job, k, offsets), nest->row->stride[k], nest->lane->stride[k]};
        }
        run_tile(nest, step, step->run, operands, tile, workspace, held);
    }
    if (nest->streams) finish_streaming();
}

static void run_map(const loop *nest, char *const *slots, const nf_host *host) {
    loop_job job = {nest, slots, count_tasks(nest, nest->blocks, host->threads)};
    if (job.tasks == 1) map_task(&job, 0, host->workspace);
    else parallel(host, map_task, &job, job.tasks);
}
