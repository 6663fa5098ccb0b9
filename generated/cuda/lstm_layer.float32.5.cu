/* copy(float32) -> int64 */
#include <device.h>

enum { ARRAYS = 2, AXES = 4, VECTOR = 2, RUNS = 2, THREADS = 256 };

struct Arguments {
    char *data[ARRAYS];
    i64 count;
    Nest<AXES, ARRAYS> nest;
};

DEVICE void body(const f32 in_x, i64 &out0) {
    const u32 v1 = view<u32>(in_x);
    const u32 v2 = v1 & u32(0x7fffffff);
    const f32 v3 = view<f32>(v2);
    const bool v4 = v3 < f32(2.1474836e+09f);
    const bool v5 = !v4;
    const u32 v6 = view<u32>(in_x);
    const u32 v7 = u32(-int(v4));
    const u32 v8 = v6 & v7;
    const f32 v9 = view<f32>(v8);
    const i32 v10 = i32(v9);
    const i64 v11 = i64(v10);
    i64 v12 = v11;
    if (__builtin_expect(v5, 0)) {
        const bool v13 = f32(9.223372e+18f) <= in_x;
        const bool v14 = in_x < f32(9.223372e+18f);
        const f32 v15 = larger(in_x, f32(-9.223372e+18f));
        const f32 v16 = v14 ? v15 : f32(0.0f);
        const i64 v17 = i64(v16);
        const i64 v18 = v13 ? i64(0x7fffffffffffffff) : v17;
        v12 = v18;
    }
    out0 = v12;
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
        Pack<i64, VECTOR> out0_run;
        UNROLLED for (int j = 0; j < VECTOR; j++) {
            i64 out0;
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
        i64 out0;
        body(load<f32>(given.data[0] + at[0]), out0);
        store<i64>(given.data[1] + at[1], 0, out0);
    }
}
