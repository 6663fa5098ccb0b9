/* copy(uint32) -> uint32 */
#include <device.h>

enum { ARRAYS = 2, AXES = 4, VECTOR = 4, RUNS = 2, THREADS = 256 };

struct Arguments {
    char *data[ARRAYS];
    i64 count;
    Nest<AXES, ARRAYS> nest;
};

DEVICE void body(const u32 in_x, u32 &out0) {
    out0 = in_x;
}

KERNEL(map, Arguments, THREADS) {
    const auto &row = given.nest.axes[0];
    const i64 first = (i64(blockIdx.x) * RUNS * THREADS + threadIdx.x) * VECTOR;
    Pack<u32, VECTOR> in_x[RUNS];
    i64 offsets[RUNS][ARRAYS];
    bool is_whole[RUNS], has_rest = false;
    UNROLLED for (int r = 0; r < RUNS; r++) {
        const i64 start = first + r * THREADS * VECTOR;
        is_whole[r] = start < given.count && given.nest.locate(start, offsets[r]) + VECTOR <= row.extent.size;
        has_rest |= start < given.count && !is_whole[r];
        if (!is_whole[r]) continue;
        in_x[r].load_run(given.data[0] + offsets[r][0], row.stride[0]);
    }
    UNROLLED for (int r = 0; r < RUNS; r++) {
        if (!is_whole[r]) continue;
        Pack<u32, VECTOR> out0_run;
        UNROLLED for (int j = 0; j < VECTOR; j++) {
            u32 out0;
            body(in_x[r][j], out0);
            out0_run.set(j, out0);
        }
        out0_run.store_run(given.data[1] + offsets[r][1], row.stride[1]);
    }
    if (VECTOR == 1 || !has_rest) return;
    ROLLED for (int k = 0; k < RUNS * VECTOR; k++) {
        const i64 index = first + k / VECTOR * THREADS * VECTOR + k % VECTOR;
        if (index >= given.count || (k < VECTOR ? is_whole[0] : is_whole[RUNS - 1])) continue;
        i64 at[ARRAYS];
        given.nest.locate(index, at);
        u32 out0;
        body(load<u32>(given.data[0] + at[0]), out0);
        store<u32>(given.data[1] + at[1], 0, out0);
    }
}
