NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    if (parameters[2] && __builtin_memchr(data[2], true, parameters[2])) return true;
    if (!*data[3]) return false;
    draw_job job;
    job.z = (result *)data[0], job.inputs = data + 4;
    job.count = parameters[0], job.stream = parameters[1], job.periods = parameters + 3;
    schedule_keys(&job.keys, *(const u64 *)data[1]);
    host->parallel(host, draw_part, &job, PIECES(job.count, TASK));
    return false;
}
