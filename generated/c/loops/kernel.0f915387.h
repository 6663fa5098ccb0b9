static void select_rows(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t first = task * work.rows_per_task, end = MIN(first + work.rows_per_task, work.at.rows);
    if (work.at.n <= SHORT) for (int64_t r = first; r < end; r += LANES) select_abreast(&work, r, MIN(end - r, LANES));
    else for (int64_t r = first; r < end; r++) select_row(&work, r, (key *)workspace, 0);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, data[0], data[1], data[2]};
    work.rows_per_task = work.at.n <= SHORT ? TASK / SHORT : PIECES(TASK, work.at.n + FEW);
    if (!work.at.shares_rows) host->parallel(host, select_rows, &work, PIECES(work.at.rows, work.rows_per_task));
    else for (int64_t r = 0; r < work.at.rows; r++) select_row(&work, r, (key *)data[3], host);
    return false;
}
