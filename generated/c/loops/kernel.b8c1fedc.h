/* Planes */

enum { FEW_UPDATES = 16 };

INLINE job from_plane(job work, int64_t plane) {
    const int64_t cells = work.rows * work.at.width;
    work.updates += plane * (work.at.updates_row ? work.count : 1) * work.at.width * X_SIZE;
    work.start += plane * (work.at.start_kind == FROM_ARRAY) * cells * X_SIZE, work.z += plane * cells * Z_SIZE;
    return work;
}

INLINE void absorb_planes(const job work, const tile to, int64_t planes) {
    const int64_t *places = work.among->places, stride = work.at.updates_row, apart = from_plane(work, 1).updates - work.updates;
    if (to.width == 1 && work.count >= FEW_UPDATES) {
        for (int64_t p = 0; p < planes; p++) IN_FOURS(0, work.count, p * work.rows + places[i], absorb(to, spot, work.updates + p * apart + i * stride, 1));
        return;
    }
    for (int64_t k = 0; k < work.count; k++) {
        const int64_t place = places[k];
        const char *update = work.updates + k * stride;
        if (to.width == 1) for (int64_t p = 0; p < planes; p++) absorb(to, p * work.rows + place, update + p * apart, 1);
        else for (int64_t p = 0; p < planes; p++) absorb(to, p * work.rows + place, update + p * apart, to.width);
    }
}

/* Some small planes make one tile. Their places have been found. */
static void fold_planes(void *context, int64_t task, char *workspace) {
    const layout at = ((job *)context)->at;
    const job work = from_plane(*(job *)context, task * at.planes_per_task);
    const int64_t planes = MIN(at.planes_per_task, at.planes - task * at.planes_per_task), *places = work.among->places;
    const tile to = {planes * work.rows, at.width, CELLS_CAN_BE_Z ? work.z : workspace, work.z, 0, work.start, at.start_kind};
#define EACH_CHANGED(action) \
    for (int64_t p = 0; p < planes; p++) for (int64_t k = 0; k < work.count; k++) action(&to, p * work.rows + places[k])
    const bool is_sparse = changes_few(work.count, work.rows, at.width);
    if (is_sparse) write_unchanged(to, 0, to.rows);
    if (is_sparse) EACH_CHANGED(open_row);
    else open_rows(&to, 0, to.rows);
    absorb_planes(work, to, planes);
    if (is_sparse) EACH_CHANGED(close_row);
    else if (!CELLS_CAN_BE_Z) close_rows(&to, 0, to.rows);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    locator among = locator_of(data + 4, parameters + sizeof at / sizeof *parameters);
    job work = {at, &among, data[0], data[1], data[2], data[3], .rows = 1, .count = among.lists->count, .ways = 1};
    for (int64_t a = 0; a < among.lists->rank; a++) work.rows *= among.sizes[a];
    const int64_t unbounded = INT64_MAX;
    if (at.drops) among.sizes = &unbounded;
    if (!work.rows || !at.width || !at.planes) return finds_stray(&among, host);
    if (!COUNTS && at.planes_per_task) {
        among.places = (int64_t *)work.room;
        if (finds_stray(&among, host)) return true;
        host->parallel(host, fold_planes, &work, PIECES(at.planes, at.planes_per_task));
        return false;
    }
    for (int64_t plane = 0; plane < at.planes; plane++)
        if (fold_plane(from_plane(work, plane), host)) return true;
    return false;
}
