NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    job job = {
        given, data[0], data[1],
        {(const span *)data[2], (const number *)data[3], given.down_taps},
        {(const span *)data[4], (const number *)data[5], given.across_taps},
    };
    const int64_t cell = given.channels * 2;
    const int64_t column = given.images * given.new_height * cell;
    job.streams = given.block * cell >= SHORTEST_STREAM && is_worth_streaming(column * MIN(given.width, given.new_width), column * given.new_width, host->streams_from);
    host->parallel(host, make_tile, &job, given.images * PIECES(given.new_height, given.band) * PIECES(given.new_width, given.block));
    return false;
}
