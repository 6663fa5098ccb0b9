NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const int64_t width = parameters[3], parts = host->threads > 1 ? 8 * host->threads : 1;
    edge_job job = {csr_at(data, parameters), (const element *)data[3], (element *)data[4], width, parts};
    if (is_malformed(&job.edges, host)) return true;
    host->parallel(host, sum_rows, &job, parts);
    for (int64_t k = job.edges.rows * width; k < job.edges.columns * width; k++) job.sums[k] = 0;
    return false;
}
