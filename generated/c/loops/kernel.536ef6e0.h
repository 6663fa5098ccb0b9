NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    locator among = locator_of(data + 4, parameters + sizeof at / sizeof *parameters);
    job work = {at, &among, data[0], data[1], data[2], data[3], .rows = 1, .count = among.lists->count, .ways = 1};
    for (int64_t a = 0; a < among.lists->rank; a++) work.rows *= among.sizes[a];
    const int64_t unbounded = INT64_MAX;
    if (at.drops) among.sizes = &unbounded;
    if (!work.rows || !at.width) return finds_stray(&among, host);
    const bool is_one_tile = !at.most_tiles && !at.is_sorted;
    const int64_t most_cells = at.width < WIDE ? 16384 : WIDE_TILE;
    while (1 << work.shift < work.rows && (is_one_tile || 2 * at.width << work.shift <= most_cells)) work.shift++;

    return is_worth_folding_alone(&work, host->threads) ? fold_alone(&work) : fold_tiles(&work, host);
}
