/* Sequences are independent, so a thread can take some from start to end. */
static void run_sequences(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    const i64 top = share_start(job, job->plan.batch, index), bottom = share_start(job, job->plan.batch, index + 1);
    move_states(job, true, top, bottom);
    for (i64 now = 0; now < job->plan.steps; now++)
        for (int s = 0; s < STAGES; s++) advance(job, s, now, top, bottom, 0, job->stages[s].sets);
    move_states(job, false, top, bottom);
}

/* With too few of them, threads share the units, and meet after every stage. */
static void run_units(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    const i64 sets = job->stages[job->current].sets;
    for (i64 top = 0; top < job->plan.batch; top += BAND)
        advance(job, job->current, job->now, top, MIN(top + BAND, job->plan.batch), share_start(job, sets, index), share_start(job, sets, index + 1));
}

/* The parameters are the visits, and for each stage its units and the strides of its arrays; then `in_place`. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    recurrence job = {*(const visits *)parameters, data};
    const i64 batch = job.plan.batch;
    i64 weights = 0, sets = 0;
    parameters += sizeof(visits) / sizeof(i64), data += SCALAR + SCALARS;
    for (int s = 0; s < STAGES; s++) {
        const i64 groups = PIECES(*parameters, COLUMNS), arrays = KINDS[s].inputs + KINDS[s].outputs + 2 * KINDS[s].states;
        job.stages[s] = (stage){data, *parameters, groups, PIECES(groups, KINDS[s].set), 0, 0, parameters + 1, (const void *)(parameters + 5)};
        parameters += 5 + 2 * arrays, data += SEQUENCE + arrays;
    }
    job.in_place = (const multipliers *)*parameters;
    for (int s = 0; s < STAGES; s++) {
        stage *own = &job.stages[s];
        if (job.in_place && own->sets) own->unpacked = (own->sets - 1) * KINDS[s].set;
        const i64 depth = KINDS[s].fed * job.stages[feeder_of(s)].units;
        own->pitch = depth | 1, weights += depth * KINDS[s].gates * own->units, sets = MAX(sets, own->sets);
    }
    if (!batch || !sets) return false;

    job.shares = MAX(1, MIN(MIN(host->threads, sets), batch * weights / STAGES >> 14));
    if (weights) host->parallel(host, pack_weights, &job, job.shares);
    /* Weights that overflow a thread's cache must serve several rows each time they are read. */
    if (!job.in_place && (job.shares == 1 || batch >= host->threads * (weights * sizeof(number) <= 256 << 10 ? 1 : 2 * ROWS))) {
        job.shares = MIN(batch, PIECES(batch, BAND * host->threads) * host->threads);
        host->parallel(host, run_sequences, &job, job.shares);
    } else {
        move_states(&job, true, 0, batch);
        for (; job.now < job.plan.steps; job.now++)
            for (job.current = 0; job.current < STAGES; job.current++) host->parallel(host, run_units, &job, job.shares);
        move_states(&job, false, 0, batch);
    }
    return false;
}
