#define EACH_ROW _Pragma("GCC unroll 8") for (int r = 0; r < LANES; r++)

/* Narrow elements are cheap to transpose. LANES lanes then advance together, with no `prefixes`. */
INLINE void transpose(element square[LANES]) {
    element mixed[LANES];
#if LANES == 8
    /* Shuffles are quickest within 16 bytes, so squares of that side come first. */
    const vi32 low = {0, 8, 1, 9, 4, 12, 5, 13}, high = low + 2, front = {0, 1, 2, 3, 8, 9, 10, 11}, back = front + 4;
#define WOVEN(rows, first) (r & 1 ? PICK(rows[first], rows[first + 2], high) : PICK(rows[first], rows[first + 2], low))
    EACH_ROW mixed[r] = WOVEN(square, r / 4 * 2 + r / 2);
    EACH_ROW square[r] = WOVEN(mixed, r / 4 * 2 + r / 2);
    EACH_ROW mixed[r] = r & 4 ? PICK(square[r & 3], square[r | 4], back) : PICK(square[r & 3], square[r | 4], front);
    EACH_ROW square[r] = mixed[r];
#else
#pragma GCC unroll 3
    for (int done = 1; done < LANES; done *= 2) {
        EACH_ROW mixed[r] = r & 1 ? INTERLEAVE(square[r / 2], square[r / 2 + LANES / 2], 1, vi32) : INTERLEAVE(square[r / 2], square[r / 2 + LANES / 2], 0, vi32);
        EACH_ROW square[r] = mixed[r];
    }
#endif
}

INLINE element advance(running *so_far, element x) {
    state entered;
    enter_body(&x, &entered);
    *so_far = extend(*so_far, entered);
    const state value = value_of(*so_far);
    leave_body(&value, &x);
    return x;
}

INLINE void scan_abreast(const layout at, const char *x, char *z, bool backward) {
    const int64_t step = backward ? -X_SIZE : X_SIZE, lowest = backward ? (1 - LANES) * X_SIZE : 0;
    running so_far = NOTHING_YET;
    int64_t i = 0;
    for (; i + LANES <= at.length; i += LANES, x += LANES * step, z += LANES * step) {
        element square[LANES];
        EACH_ROW square[r] = load_f32(x + r * at.x_lane + lowest);
        transpose(square);
        EACH_ROW square[backward ? LANES - 1 - r : r] = advance(&so_far, square[backward ? LANES - 1 - r : r]);
        transpose(square);
        EACH_ROW store_f32(z + r * at.z_lane + lowest, square[r]);
    }
    for (; i < at.length; i++, x += step, z += step) {
        element column = {0};
        EACH_ROW column[r] = *(const f32 *)(x + r * at.x_lane);
        column = advance(&so_far, column);
        EACH_ROW *(f32 *)(z + r * at.z_lane) = column[r];
    }
}

/* The last task takes the lanes that are left over, moving back to do so. */
static void scan_groups(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t end = task == work.pieces - 1 ? work.at.count : (task + 1) * work.lanes_per_task;
    for (int64_t next = task * work.lanes_per_task; next < end; next += LANES) {
        const int64_t lane = MIN(next, end - LANES);
        const char *x = work.x + lane * work.at.x_lane;
        char *z = work.z + lane * work.at.z_lane;
        work.at.x_step < 0 ? scan_abreast(work.at, x, z, true) : scan_abreast(work.at, x, z, false);
    }
}

