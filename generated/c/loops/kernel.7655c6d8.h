/* The parameters are the visits, and for each stage its units and the strides of its arrays. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    recurrence job = {*(const visits *)parameters, data};
    const i64 batch = job.plan.batch;
    i64 weights = 0, sets = 0;
    parameters += sizeof(visits) / sizeof(i64), data += SCALAR + SCALARS;
    for (int s = 0; s < STAGES; s++) {
        const i64 groups = PIECES(*parameters, COLUMNS), arrays = KINDS[s].inputs + KINDS[s].outputs + 2 * KINDS[s].states;
        job.stages[s] = (stage){data, *parameters, groups, PIECES(groups, KINDS[s].set), 0, parameters + 1, (const void *)(parameters + 5)};
        parameters += 5 + 2 * arrays, data += SEQUENCE + arrays;
    }
    for (int s = 0; s < STAGES; s++) {
        stage *own = &job.stages[s];
        const i64 depth = KINDS[s].fed * job.stages[feeder_of(s)].units;
        own->pitch = depth | 1, weights += depth * KINDS[s].gates * own->units, sets = MAX(sets, own->sets);
    }
    if (!batch || !sets) return false;

    job.shares = MAX(1, MIN(MIN(host->threads, sets), batch * weights / STAGES >> 14));
    if (weights) host->parallel(host, pack_weights, &job, job.shares);
    move_states(&job, true);
    /* Weights that overflow a thread's cache must serve several rows each time they are read. */
    if (job.shares == 1 || batch >= host->threads * (weights * sizeof(number) <= 256 << 10 ? 1 : 2 * ROWS)) {
        job.shares = MIN(batch, PIECES(batch, BAND * host->threads) * host->threads);
        host->parallel(host, run_sequences, &job, job.shares);
    } else {
        for (; job.now < job.plan.steps; job.now++)
            for (job.current = 0; job.current < STAGES; job.current++) host->parallel(host, run_units, &job, job.shares);
    }
    move_states(&job, false);
    return false;
}
