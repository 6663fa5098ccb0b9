static void attend(void *context, i64 index, char *workspace) {
    const attention *job = context;
    const layout *shape = job->shape;
    i64 start = 0, end = shape->queries;
    if (job->parts > 1) {
        const i64 panels = PIECES(end, COLUMNS), part = index % job->parts;
        start = panels * part / job->parts * COLUMNS, end = MIN(panels * (part + 1) / job->parts * COLUMNS, end);
        index /= job->parts;
    }
    head h;
    open_head(&h, job, index, end - start, workspace);
    const bool are_few = shape->queries < LANES / 2 && has_dense_vectors(h.of[KEYS], h.seen, shape->width)
        && has_dense_vectors(transposed(h.of[VALUES]), shape->value_width, h.seen);
    if (are_few) for (i64 query = start; query < end; query++) attend_alone(&h, query);
    else attend_in_panels(&h, start, end);
}

/* A few heads are cut into parts, so that threads get even shares. That changes no sum. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    attention job = job_of(data, parameters);
    const i64 heads = job.shape->heads;
    if (!heads || !job.shape->queries) return false;
    if (heads % host->threads) job.parts = MIN(PIECES(8 * host->threads, heads), PIECES(job.shape->queries, COLUMNS));
    host->parallel(host, attend, &job, heads * job.parts);
    return false;
}
