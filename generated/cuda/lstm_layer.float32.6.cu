/* unless_empty(float32, int64) -> float32 */
#include <device.h>

enum { ARRAYS = 3, AXES = 4, VECTOR = 2, RUNS = 2, THREADS = 256 };

struct Arguments {
    char *data[ARRAYS];
    i64 count;
    Nest<AXES, ARRAYS> nest;
};

DEVICE void body(const f32 in_initial, const i64 in_length, f32 &out0) {
    const bool v1 = i64(0) < in_length;
    const f32 v2 = v1 ? in_initial : f32(0.0f);
    out0 = v2;
}

KERNEL(map, Arguments, THREADS) {
    const auto &row = given.nest.axes[0];
    const i64 first = (i64(blockIdx.x) * RUNS * THREADS + threadIdx.x) * VECTOR;
    Pack<f32, VECTOR> in_initial[RUNS];
    Pack<i64, VECTOR> in_length[RUNS];
    i64 offsets[RUNS][ARRAYS];
    bool is_whole[RUNS], has_rest = false;
    UNROLLED for (int r = 0; r < RUNS; r++) {
        const i64 start = first + r * THREADS * VECTOR;
        is_whole[r] = start < given.count && given.nest.locate(start, offsets[r]) + VECTOR <= row.extent.size;
        has_rest |= start < given.count && !is_whole[r];
        if (!is_whole[r]) continue;
        in_initial[r].load_run(given.data[0] + offsets[r][0], row.stride[0]);
        in_length[r].load_run(given.data[1] + offsets[r][1], row.stride[1]);
    }
    UNROLLED for (int r = 0; r < RUNS; r++) {
        if (!is_whole[r]) continue;
        Pack<f32, VECTOR> out0_run;
        UNROLLED for (int j = 0; j < VECTOR; j++) {
            f32 out0;
            body(in_initial[r][j], in_length[r][j], out0);
            out0_run.set(j, out0);
        }
        out0_run.store_run(given.data[2] + offsets[r][2], row.stride[2]);
    }
    if (VECTOR == 1 || !has_rest) return;
    ROLLED for (int k = 0; k < RUNS * VECTOR; k++) {
        const i64 index = first + k / VECTOR * THREADS * VECTOR + k % VECTOR;
        if (index >= given.count || (k < VECTOR ? is_whole[0] : is_whole[RUNS - 1])) continue;
        i64 at[ARRAYS];
        given.nest.locate(index, at);
        f32 out0;
        body(load<f32>(given.data[0] + at[0]), load<i64>(given.data[1] + at[1]), out0);
        store<f32>(given.data[2] + at[2], 0, out0);
    }
}
