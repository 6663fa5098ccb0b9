static void along(job work, const nf_host *host) {
    const layout at = work.at;
    work.piece = MAX(TASK, PIECES(at.length, MOST_PIECES * 64) * 64);
    work.pieces = PIECES(at.length, work.piece);
    work.lanes_per_task = PIECES(TASK, at.length);
    if (work.pieces < 4 || 2 * at.count > host->threads) return host->parallel(host, scan_lanes, &work, PIECES(at.count, work.lanes_per_task));

    state carries[MOST_PIECES] = {IDENTITY};
    for (int64_t lane = 0; lane < at.count; lane++) {
        job one = work;
        one.x += lane * at.x_lane, one.z += lane * at.z_lane, one.carries = carries;
        host->parallel(host, total_piece, &one, work.pieces - 1);
        for (int64_t piece = 1; piece < work.pieces; piece++) carries[piece] = combine(carries[piece - 1], carries[piece]);
        host->parallel(host, finish_piece, &one, work.pieces);
    }
}

