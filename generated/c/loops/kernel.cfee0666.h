typedef struct {
    char *to;
    const char *from, *amount;
    int64_t count;
    bool streams;
} map_job;

static void map_part(void *context, int64_t part, char *workspace) {
    const map_job job = *(map_job *)context;
    LET(4, vector, amount, (vector){0});
    const int64_t end = MIN((part + 1) * TASK, job.count);
    int64_t at = part * TASK;
    for (; at + GROUP <= end; at += GROUP) map_group(job.to + at * TO_BYTES, job.from + at * FROM_BYTES, amount, job.streams);
    if (at < end) {
        char last[GROUP * MAX(FROM_BYTES, TO_BYTES)] = {0};
        __builtin_memcpy(last, job.from + at * FROM_BYTES, (end - at) * FROM_BYTES);
        map_group(last, last, amount, false);
        __builtin_memcpy(job.to + at * TO_BYTES, last, (end - at) * TO_BYTES);
    }
    if (job.streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    map_job job = {.from = data[0], .amount = data[1], .to = data[2], .count = parameters[0]};
    job.streams = is_worth_streaming(job.count * FROM_BYTES, job.count * TO_BYTES, host->streams_from) && (uintptr_t)job.to % 64 == 0;
    host->parallel(host, map_part, &job, PIECES(job.count, TASK));
    return false;
}
