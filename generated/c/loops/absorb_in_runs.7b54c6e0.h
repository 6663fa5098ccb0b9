/* A run's last vector holds the row's last columns, and so may repeat some of those before. */
static void end_run(const tile to, int64_t r, char *run, int64_t pitch, int64_t count) {
    *(terms *)(run + to.width * X_SIZE - REGISTER) = *(terms *)(run + pitch - REGISTER);
    absorb(to, r, run, to.width);
    if (COUNTS) to.counts[r] += count - 1;
    __builtin_memset(run, 0, pitch);
}

/* As `absorb_range`. `runs` has room for each row padded to whole vectors, and a byte more. */
static void absorb_in_runs(const job *work, const tile to, char *runs, int64_t first, int64_t k, int64_t end) {
    const int64_t bytes = to.width * X_SIZE, pitch = PIECES(bytes, REGISTER) * REGISTER, stride = work->at.updates_row;
    u8 *lengths = (u8 *)runs + to.rows * pitch;
    __builtin_memset(runs, 0, to.rows * (pitch + 1));
    for (; k < end; k += BATCH) {
        int64_t places[BATCH], n = MIN(BATCH, end - k);
        if (!locate(work->among, k, n, places)) return;
        for (int64_t i = 0; i < n; i++) {
            const int64_t r = places[i] - first;
            if ((u64)r >= (u64)to.rows) continue;
            const char *update = work->updates + (k + i) * stride;
            char *run = runs + r * pitch;
            for (int64_t at = 0; at < pitch - REGISTER; at += REGISTER) {
                __builtin_prefetch(update + at + FETCHED);
                *(terms *)(run + at) += *(const terms *)(update + at);
            }
            __builtin_prefetch(update + bytes - REGISTER + FETCHED);
            *(terms *)(run + pitch - REGISTER) += *(const terms *)(update + bytes - REGISTER);
            if (++lengths[r] == TERMS) end_run(to, r, run, pitch, TERMS), lengths[r] = 0;
        }
    }
    for (int64_t r = 0; r < to.rows; r++)
        if (lengths[r]) end_run(to, r, runs + r * pitch, pitch, lengths[r]);
}

