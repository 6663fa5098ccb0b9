/* turned(float32, float32, float32, float32) -> float32, float32, float32 */
#include <device.h>

enum { ARRAYS = 7, AXES = 4, VECTOR = 4, RUNS = 1, THREADS = 256 };

struct Arguments {
    char *data[ARRAYS];
    i64 count;
    Nest<AXES, ARRAYS> nest;
};

DEVICE void body(const f32 in_red, const f32 in_green, const f32 in_blue, const f32 in_delta, f32 &out0, f32 &out1, f32 &out2) {
    const f32 v1 = larger(in_green, in_blue);
    const u32 v2 = view<u32>(v1);
    const bool v3 = in_green != in_green;
    const u32 v4 = u32(-int(v3));
    const u32 v5 = v2 | v4;
    const f32 v6 = view<f32>(v5);
    const f32 v7 = larger(in_red, v6);
    const u32 v8 = view<u32>(v7);
    const bool v9 = in_red != in_red;
    const u32 v10 = u32(-int(v9));
    const u32 v11 = v8 | v10;
    const f32 v12 = view<f32>(v11);
    const f32 v13 = smaller(in_green, in_blue);
    const f32 v14 = smaller(in_red, v13);
    const f32 v15 = subtract(v12, v14);
    const f32 v16 = negative(v15);
    const bool v17 = v12 == in_red;
    const bool v18 = v12 == in_green;
    const f32 v19 = v18 ? f32(2.0f) : f32(4.0f);
    const f32 v20 = v17 ? f32(0.0f) : v19;
    const bool v21 = v15 == f32(0.0f);
    const f32 v22 = subtract(in_green, in_blue);
    const f32 v23 = subtract(in_blue, in_red);
    const f32 v24 = subtract(in_red, in_green);
    const f32 v25 = v18 ? v23 : v24;
    const f32 v26 = v17 ? v22 : v25;
    const f32 v27 = divide(v26, v15);
    const f32 v28 = v21 ? f32(0.0f) : v27;
    const f32 v29 = add(v20, v28);
    const f32 v30 = fused(in_delta, f32(6.0f), v29);
    const f32 v31 = fused(v30, f32(0.16666667f), f32(1.2582912e+07f));
    const f32 v32 = subtract(v31, f32(1.2582912e+07f));
    const f32 v33 = fused(v32, f32(-6.0f), v30);
    const u32 v34 = view<u32>(v33);
    const u32 v35 = v34 & u32(0x7fffffff);
    const f32 v36 = view<f32>(v35);
    const f32 v37 = subtract(v36, f32(1.0f));
    const f32 v38 = larger(f32(0.0f), v37);
    const f32 v39 = smaller(f32(1.0f), v38);
    const f32 v40 = fused(v16, v39, v12);
    out0 = v40;
    const f32 v41 = negative(v15);
    const f32 v42 = add(v33, f32(1.0f));
    const u32 v43 = view<u32>(v42);
    const u32 v44 = v43 & u32(0x7fffffff);
    const f32 v45 = view<f32>(v44);
    const f32 v46 = subtract(f32(2.0f), v45);
    const f32 v47 = larger(f32(0.0f), v46);
    const f32 v48 = smaller(f32(1.0f), v47);
    const f32 v49 = fused(v41, v48, v12);
    out1 = v49;
    const f32 v50 = negative(v15);
    const f32 v51 = subtract(v33, f32(1.0f));
    const u32 v52 = view<u32>(v51);
    const u32 v53 = v52 & u32(0x7fffffff);
    const f32 v54 = view<f32>(v53);
    const f32 v55 = subtract(f32(2.0f), v54);
    const f32 v56 = larger(f32(0.0f), v55);
    const f32 v57 = smaller(f32(1.0f), v56);
    const f32 v58 = fused(v50, v57, v12);
    out2 = v58;
}

KERNEL(map, Arguments, THREADS) {
    const auto &row = given.nest.axes[0];
    const i64 first = (i64(blockIdx.x) * RUNS * THREADS + threadIdx.x) * VECTOR;
    const f32 in_delta = number<f32>(given.data[3]);
    Pack<f32, VECTOR> in_red[RUNS];
    Pack<f32, VECTOR> in_green[RUNS];
    Pack<f32, VECTOR> in_blue[RUNS];
    i64 offsets[RUNS][ARRAYS];
    bool is_whole[RUNS], has_rest = false;
    UNROLLED for (int r = 0; r < RUNS; r++) {
        const i64 start = first + r * THREADS * VECTOR;
        is_whole[r] = start < given.count && given.nest.locate(start, offsets[r]) + VECTOR <= row.extent.size;
        has_rest |= start < given.count && !is_whole[r];
        if (!is_whole[r]) continue;
        in_red[r].load_run(given.data[0] + offsets[r][0], row.stride[0]);
        in_green[r].load_run(given.data[1] + offsets[r][1], row.stride[1]);
        in_blue[r].load_run(given.data[2] + offsets[r][2], row.stride[2]);
    }
    UNROLLED for (int r = 0; r < RUNS; r++) {
        if (!is_whole[r]) continue;
        Pack<f32, VECTOR> out0_run;
        Pack<f32, VECTOR> out1_run;
        Pack<f32, VECTOR> out2_run;
        UNROLLED for (int j = 0; j < VECTOR; j++) {
            f32 out0;
            f32 out1;
            f32 out2;
            body(in_red[r][j], in_green[r][j], in_blue[r][j], in_delta, out0, out1, out2);
            out0_run.set(j, out0);
            out1_run.set(j, out1);
            out2_run.set(j, out2);
        }
        out0_run.store_run(given.data[4] + offsets[r][4], row.stride[4]);
        out1_run.store_run(given.data[5] + offsets[r][5], row.stride[5]);
        out2_run.store_run(given.data[6] + offsets[r][6], row.stride[6]);
    }
    if (VECTOR == 1 || !has_rest) return;
    ROLLED for (int k = 0; k < RUNS * VECTOR; k++) {
        const i64 index = first + k / VECTOR * THREADS * VECTOR + k % VECTOR;
        if (index >= given.count || (k < VECTOR ? is_whole[0] : is_whole[RUNS - 1])) continue;
        i64 at[ARRAYS];
        given.nest.locate(index, at);
        f32 out0;
        f32 out1;
        f32 out2;
        body(load<f32>(given.data[0] + at[0]), load<f32>(given.data[1] + at[1]), load<f32>(given.data[2] + at[2]), in_delta, out0, out1, out2);
        store<f32>(given.data[4] + at[4], 0, out0);
        store<f32>(given.data[5] + at[5], 0, out1);
        store<f32>(given.data[6] + at[6], 0, out2);
    }
}
