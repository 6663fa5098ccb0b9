/* forward in float32 */
#include <device.h>

typedef f32 Number;
enum { GATES = 4, STATES = 2, INPUTS = 7, OUTPUTS = 1, SCALARS = 3 };

struct Sequence { char *data; i64 time_step, batch_step; };

struct Arguments {
    i64 now, steps, is_reversed, keeps_end, batch;
    Divisor units;
    const char *lengths;
    i64 length_step;
    Number *state;          /* [batch, STATES, units] */
    const Number *products; /* [planes, batch, GATES, units], to be summed over the planes */
    i64 planes;
    Sequence sequences[INPUTS + OUTPUTS];
    Scalar scalars[SCALARS];
};

DEVICE void cell0(const f32 x0, const f32 x1, const f32 x2, const f32 x3, const f32 x4, const f32 x5, const f32 x6, const f32 x7, const f32 x8, const f32 x9, const f32 x10, const f32 x11, const f32 x12, const f32 x13, const f32 x14, const f32 x15, f32 &z0, f32 &z1, f32 &z2) {
    const bool v1 = f32(0.0f) < x13;
    const f32 v2 = v1 ? x13 : f32(INFINITE);
    const f32 v3 = negative(v2);
    const f32 v4 = add(x7, x1);
    const f32 v5 = fused(x11, x5, v4);
    const f32 v6 = fused(v5, f32(0.2f), f32(0.5f));
    const f32 v7 = larger(f32(0.0f), v6);
    const f32 v8 = smaller(f32(1.0f), v7);
    const f32 v9 = add(x6, x0);
    const f32 v10 = fused(x10, x5, v9);
    const f32 v11 = fused(v10, f32(0.2f), f32(0.5f));
    const f32 v12 = larger(f32(0.0f), v11);
    const f32 v13 = smaller(f32(1.0f), v12);
    const f32 v14 = add(x8, x2);
    const f32 v15 = multiply(x15, v14);
    const u32 v16 = view<u32>(v15);
    const u32 v17 = v16 & u32(0x7fffffff);
    const f32 v18 = view<f32>(v17);
    const f32 v19 = smaller(f32(9.357487f), v18);
    const f32 v20 = fused(v19, f32(-2.88539f), f32(1.2583038e+07f));
    const f32 v21 = subtract(v20, f32(1.2583038e+07f));
    const f32 v22 = fused(v21, f32(0.3465736f), v19);
    const f32 v23 = multiply(v22, v22);
    const f32 v24 = fused(f32(0.044386066f), v22, f32(0.13386014f));
    const f32 v25 = fused(v24, v22, f32(0.33333948f));
    const f32 v26 = fused(v25, v22, f32(0.66666186f));
    const f32 v27 = fused(v26, v22, f32(0.99999994f));
    const f32 v28 = fused(v23, v27, v22);
    const u32 v29 = view<u32>(v20);
    const u32 v30 = shift_left(v29, 23);
    const f32 v31 = view<f32>(v30);
    const f32 v32 = subtract(f32(0.5f), v31);
    const f32 v33 = add(v28, v32);
    const f32 v34 = fused(v31, f32(2.0f), v33);
    const f32 v35 = divide(v33, v34);
    const u32 v36 = view<u32>(v35);
    const u32 v37 = view<u32>(v15);
    const u32 v38 = view<u32>(v15);
    const u32 v39 = v38 & u32(0x7fffffff);
    const f32 v40 = view<f32>(v39);
    const u32 v41 = view<u32>(v40);
    const u32 v42 = v37 ^ v41;
    const u32 v43 = v36 | v42;
    const f32 v44 = view<f32>(v43);
    const f32 v45 = multiply(x14, v44);
    const f32 v46 = multiply(v13, v45);
    const f32 v47 = fused(v8, x5, v46);
    const f32 v48 = larger(v3, v47);
    const f32 v49 = smaller(v2, v48);
    const f32 v50 = add(x9, x3);
    const f32 v51 = fused(x12, v49, v50);
    const f32 v52 = fused(v51, f32(0.2f), f32(0.5f));
    const f32 v53 = larger(f32(0.0f), v52);
    const f32 v54 = smaller(f32(1.0f), v53);
    const f32 v55 = larger(f32(-1.1529215e+18f), v49);
    const f32 v56 = smaller(f32(1.1529215e+18f), v55);
    const u32 v57 = view<u32>(v56);
    const u32 v58 = v57 & u32(0x7fffffff);
    const f32 v59 = view<f32>(v58);
    const f32 v60 = add(f32(1.0f), v59);
    const f32 v61 = divide(v56, v60);
    const f32 v62 = multiply(v54, v61);
    z0 = v62;
    z1 = v62;
    z2 = v49;
}

KERNEL(step, Arguments, 256) {
    i64 row = thread_number();
    const i64 unit = given.units.peel(row), units = given.units.size, t = given.is_reversed ? given.steps - 1 - given.now : given.now;
    if (row >= given.batch) return;
    Number *at[INPUTS + OUTPUTS], z[OUTPUTS + 1] = {};
    UNROLLED for (int k = 0; k < INPUTS + OUTPUTS; k++) {
        const Sequence &each = given.sequences[k];
        at[k] = (Number *)(each.data + t * each.time_step + row * each.batch_step) + unit;
    }
    if ((given.keeps_end ? given.steps - 1 - t : t) < load<i64>(given.lengths + row * given.length_step)) {
        Number *state = given.state + row * STATES * units + unit;
        Runs<Sum<Number>> products[GATES];
        for (i64 plane = 0; plane < given.planes; plane++)
            UNROLLED for (int g = 0; g < GATES; g++) products[g].take({given.products[((plane * given.batch + row) * GATES + g) * units + unit]});
        cell0(products[0].total().value, products[1].total().value, products[2].total().value, products[3].total().value, state[0 * units], state[1 * units], *at[0], *at[1], *at[2], *at[3], *at[4], *at[5], *at[6], given.scalars[0].read<Number>(), given.scalars[1].read<Number>(), given.scalars[2].read<Number>(), z[0], state[0 * units], state[1 * units]);
    }
    UNROLLED for (int k = 0; k < OUTPUTS; k++) *at[INPUTS + k] = z[k];
}
