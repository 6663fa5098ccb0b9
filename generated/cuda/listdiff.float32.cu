/* key_of(float32, float32, True) -> float32, bool */
#include <device.h>

enum { ARRAYS = 3, AXES = 4, VECTOR = 4, RUNS = 2, THREADS = 256 };

struct Arguments {
    char *data[ARRAYS];
    i64 count;
    Nest<AXES, ARRAYS> nest;
};

DEVICE void body(const f32 in_x, f32 &out0, bool &out1) {
    const f32 v1 = add(in_x, f32(0.0f));
    out0 = v1;
    const bool v2 = in_x == in_x;
    out1 = v2;
}

KERNEL(map, Arguments, THREADS) {
    const auto &row = given.nest.axes[0];
    const i64 first = (i64(blockIdx.x) * RUNS * THREADS + threadIdx.x) * VECTOR;
    Pack<f32, VECTOR> in_x[RUNS];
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
        Pack<f32, VECTOR> out0_run;
        Pack<flag, VECTOR> out1_run;
        UNROLLED for (int j = 0; j < VECTOR; j++) {
            f32 out0;
            bool out1;
            body(in_x[r][j], out0, out1);
            out0_run.set(j, out0);
            out1_run.set(j, out1);
        }
        out0_run.store_run(given.data[1] + offsets[r][1], row.stride[1]);
        out1_run.store_run(given.data[2] + offsets[r][2], row.stride[2]);
    }
    if (VECTOR == 1 || !has_rest) return;
    ROLLED for (int k = 0; k < RUNS * VECTOR; k++) {
        const i64 index = first + k / VECTOR * THREADS * VECTOR + k % VECTOR;
        if (index >= given.count || (k < VECTOR ? is_whole[0] : is_whole[RUNS - 1])) continue;
        i64 at[ARRAYS];
        given.nest.locate(index, at);
        f32 out0;
        bool out1;
        body(load<f32>(given.data[0] + at[0]), out0, out1);
        store<f32>(given.data[1] + at[1], 0, out0);
        store<flag>(given.data[2] + at[2], 0, out1);
    }
}
