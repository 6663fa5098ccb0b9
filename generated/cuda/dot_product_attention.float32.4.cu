/* weigh(float32, bool, bool, float32) -> float32 */
#include <device.h>
#include <teams.h>

enum { ARRAYS = 5, POSITION = ARRAYS, KEPT_AXES = 4, REDUCED_AXES = 1 };
enum { VECTOR = 4, GROUP = 8, ACCESSES = GROUP / VECTOR, SLICES = 1 };
enum { SAMPLE = 32, CHAINS = 2 };
constexpr bool ALONE = SLICES > 1; /* Short slices have no team, and a thread takes several. */

struct Arguments {
    char *data[ARRAYS];
    i64 slices, length, piece, pieces, begin, folds;
    char *partials, *totals;
    Nest<KEPT_AXES, ARRAYS> kept;
    Nest<REDUCED_AXES, ARRAYS + 1> reduced;
};

/* Visits a thread's accesses in one group. */
struct Cursor {
    const Arguments &given;
    i64 index, offsets[ARRAYS + 1];

    METHOD Cursor(const Arguments &given, i64 first) : given(given), index(first) {
        if (REDUCED_AXES > 1) given.reduced.locate(index, offsets);
        else UNROLLED for (int k = 0; k <= ARRAYS; k++) offsets[k] = index * stride(k);
    }

    /* Known strides become part of each load's instruction. */
    METHOD i64 stride(int k) const { return k == 0 ? 4 : k == 4 ? 4 : given.reduced.axes[0].stride[k]; }
    METHOD i64 position(int j) const { return offsets[POSITION] + j * stride(POSITION); }

    METHOD void advance() {
        const i64 gap = ALONE ? VECTOR : members() * VECTOR;
        if (REDUCED_AXES > 1) given.reduced.locate(index += gap, offsets);
        else UNROLLED for (int k = 0; k <= ARRAYS; k++) offsets[k] += gap * stride(k);
    }
};

struct Slice {
    i64 index;
    bool is_real; /* A thread past the last slice has no elements, but meets its block's barriers. */
    char *at[ARRAYS];
    Pack<f32, VECTOR> in_products[ACCESSES];
    Pack<flag, VECTOR> in_mask[ACCESSES];
    Pack<flag, VECTOR> in_is_seen[ACCESSES];
    Pack<f32, VECTOR> in_scale[ACCESSES];
};

template <class State> DEVICE State fold_group(const State (&terms)[CHAINS]) { return join(terms[0], terms[1]); }

/* Step 0: reduces each slice */

DEVICE void step0(const bool in_is_seen, const f32 in_products, const f32 in_scale, const bool in_mask, f32 &t5) {
    const f32 v1 = in_mask ? f32(0.0f) : f32(-INFINITE);
    const f32 v2 = fused(in_products, in_scale, v1);
    const f32 v3 = in_is_seen ? v2 : f32(-INFINITE);
    t5 = v3;
}

struct Step0State {
    f32 s0;
    DEVICE Step0State empty() { return {f32(-INFINITE)}; }
};

DEVICE Step0State join(Step0State a, Step0State b) {
    const f32 v1 = larger(a.s0, b.s0);
    return {v1};
}

/* Step 1: computes one value for each slice */

DEVICE void step1(const f32 t5, f32 &t6) {
    const bool v1 = t5 == f32(-INFINITE);
    const f32 v2 = v1 ? f32(0.0f) : t5;
    t6 = v2;
}

/* Step 2: reduces each slice */

DEVICE void step2(const bool in_is_seen, const f32 in_products, const f32 in_scale, const bool in_mask, const f32 t6, f32 &out0, f32 &t7) {
    const f32 v1 = in_mask ? f32(0.0f) : f32(-INFINITE);
    const f32 v2 = fused(in_products, in_scale, v1);
    const f32 v3 = in_is_seen ? v2 : f32(-INFINITE);
    const f32 v4 = subtract(v3, t6);
    const f32 v5 = larger(f32(-108.824104f), v4);
    const f32 v6 = fused(v5, f32(1.442695f), f32(1.2583069e+07f));
    const f32 v7 = subtract(v6, f32(1.2583069e+07f));
    const f32 v8 = fused(v7, f32(-0.6931472f), v5);
    const f32 v9 = fused(f32(1.2918046e-12f), v8, f32(7.791686e-12f));
    const f32 v10 = fused(v9, v8, f32(3.8805823e-11f));
    const f32 v11 = fused(v10, v8, f32(1.5521931e-10f));
    const f32 v12 = fused(v11, v8, f32(4.6566126e-10f));
    const f32 v13 = fused(v12, v8, f32(9.313226e-10f));
    const f32 v14 = fused(v13, v8, f32(9.313226e-10f));
    const u32 v15 = view<u32>(v6);
    const u32 v16 = shift_left(v15, 23);
    const f32 v17 = view<f32>(v16);
    const f32 v18 = multiply(v14, v17);
    out0 = v18;
    t7 = v18;
}

struct Step2State {
    f32 s0;
    DEVICE Step2State empty() { return {f32(0.0f)}; }
};

DEVICE Step2State join(Step2State a, Step2State b) {
    const f32 v1 = add(a.s0, b.s0);
    return {v1};
}

/* Step 3: computes one value for each slice */

DEVICE void step3(const f32 t7, f32 &t8) {
    const bool v1 = t7 == f32(0.0f);
    const f32 v2 = divide(f32(1.0f), t7);
    const f32 v3 = v1 ? f32(0.0f) : v2;
    t8 = v3;
}

/* Step 4: maps each element */

DEVICE void step4(const bool in_is_seen, const f32 kept0, const f32 t8, f32 &out0) {
    const f32 v1 = multiply(kept0, t8);
    const f32 v2 = in_is_seen ? v1 : f32(0.0f);
    out0 = v2;
}

DEVICE void open(const Arguments &given, i64 index, Slice &slice) {
    slice.is_real = index < given.slices;
    slice.index = slice.is_real ? index : 0;
    i64 offsets[ARRAYS];
    given.kept.locate(slice.index, offsets);
    UNROLLED for (int k = 0; k < ARRAYS; k++) slice.at[k] = given.data[k] + offsets[k];
    const int gap = ALONE ? VECTOR : members() * VECTOR, first = ALONE ? 0 : member() * VECTOR;
    const int left = slice.is_real ? given.length - first : 0;
    Cursor source(given, first);
    UNROLLED for (int a = 0; a < ACCESSES; a++, source.advance()) {
        if (a * gap >= left) continue;
        slice.in_products[a].load_aligned(slice.at[0] + source.offsets[0]);
        slice.in_mask[a].load_repeated(slice.at[1] + source.offsets[1]);
        slice.in_is_seen[a].load_repeated(slice.at[2] + source.offsets[2]);
        slice.in_scale[a].load_repeated(slice.at[3] + source.offsets[3]);
    }
}

DEVICE void run(const Arguments &given, const Slice &slice) {
    const int gap = ALONE ? VECTOR : members() * VECTOR;
    const bool leads = slice.is_real && member() == 0;
    const i64 first = ALONE ? 0 : member() * VECTOR, end = slice.is_real ? given.length : 0;
    f32 t5 = 0;
    f32 t6 = 0;
    f32 t7 = 0;
    f32 t8 = 0;
    f32 kept[ACCESSES][VECTOR];
    {
        Step0State state = Step0State::empty();
        {
            {
                const int left = smaller<i64>(end - first, GROUP * members());
                Step0State terms[CHAINS];
                UNROLLED for (int k = 0; k < CHAINS; k++) terms[k] = Step0State::empty();
                Cursor cursor(given, first);
                UNROLLED for (int a = 0; a < ACCESSES; a++, cursor.advance()) {
                    if (a * gap >= left) continue;
                    UNROLLED for (int j = 0; j < VECTOR; j++) {
                        Step0State term, &chain = terms[(a * VECTOR + j) % CHAINS];
                        step0(slice.in_is_seen[a][j], slice.in_products[a][j], slice.in_scale[a][j], slice.in_mask[a][j], term.s0);
                        chain = a * VECTOR + j < CHAINS ? term : join(chain, term);
                    }
                }
                state = fold_group(terms);
                if (!ALONE) state = fold_team(state);
            }
        }
        t5 = state.s0;
    }
    {
        step1(t5, t6);
    }
    {
        Step2State state = Step2State::empty();
        {
            {
                const int left = smaller<i64>(end - first, GROUP * members());
                Step2State terms[CHAINS];
                UNROLLED for (int k = 0; k < CHAINS; k++) terms[k] = Step2State::empty();
                Cursor cursor(given, first);
                UNROLLED for (int a = 0; a < ACCESSES; a++, cursor.advance()) {
                    if (a * gap >= left) continue;
                    UNROLLED for (int j = 0; j < VECTOR; j++) {
                        Step2State term, &chain = terms[(a * VECTOR + j) % CHAINS];
                        step2(slice.in_is_seen[a][j], slice.in_products[a][j], slice.in_scale[a][j], slice.in_mask[a][j], t6, kept[a][j], term.s0);
                        chain = a * VECTOR + j < CHAINS ? term : join(chain, term);
                    }
                }
                state = fold_group(terms);
                if (!ALONE) state = fold_team(state);
            }
        }
        t7 = state.s0;
    }
    {
        step3(t7, t8);
    }
    {
        const int left = smaller<i64>(end - first, GROUP * members());
        Cursor cursor(given, first);
        UNROLLED for (int a = 0; a < ACCESSES; a++, cursor.advance()) {
            if (a * gap >= left) continue;
            Pack<f32, VECTOR> out0_run;
            UNROLLED for (int j = 0; j < VECTOR; j++) {
                f32 out0;
                step4(slice.in_is_seen[a][j], kept[a][j], t8, out0);
                out0_run.set(j, out0);
            }
            out0_run.store_aligned(slice.at[4] + cursor.offsets[4]);
        }
    }
}

KERNEL(reduce, Arguments, 512, 1) {
    Slice slices[SLICES];
    const i64 first = i64(blockIdx.x) * SLICES * teams_in_block() + team_in_block();
    UNROLLED for (int k = 0; k < SLICES; k++) open(given, first + k * teams_in_block(), slices[k]);
    UNROLLED for (int k = 0; k < SLICES; k++) run(given, slices[k]);
}
