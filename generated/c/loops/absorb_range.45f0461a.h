/* Updates `k` up to `end`, for a tile that begins at row `first` and column `left`. False on a stray. */
static bool absorb_range(const job *work, const tile to, int64_t first, int64_t left, int64_t k, int64_t end) {
    const int64_t stride = work->at.updates_row;
    for (int64_t n; k < end; k += n) {
        int64_t places[BATCH];
        const char *updates = work->updates + k * stride + left * X_SIZE;
        n = MIN(BATCH - k % BATCH, end - k);
        if (!locate(work->among, k, n, places)) return false;
#define IN_TILE(i) ((u64)(places[i] - first) < (u64)to.rows)
        if (work->at.width > 1) {
            for (int64_t i = 0; i < n; i++)
                if (IN_TILE(i)) absorb(to, places[i] - first, updates + i * stride, to.width);
            continue;
        }
        if (!work->at.is_sorted) {
            const int64_t apart = work->ways > 1 ? work->part_rows : 0;
            if (apart) IN_FOURS(0, n, places[i], if ((u64)spot < (u64)to.rows) absorb(to, spot + i % WAYS * apart, updates + i * stride, 1));
            else IN_FOURS(0, n, places[i] - first, if ((u64)spot < (u64)to.rows) absorb(to, spot, updates + i * stride, 1));
            continue;
        }
        for (int64_t i = 0; i < n;) {
            const int64_t stop = MIN(i + RUN - (k + i) % RUN, n);
            for (; i < stop; i++)
                if (IN_TILE(i)) absorb(to, places[i] - first, updates + i * stride, 1);
        }
    }
    return true;
}

