/* surprise_of_label(float32, int32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vi32 in_label[1], vi32 t3[1]) {
    EACH(1, t3[u] = in_label[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vi32 x0 = LOAD_OR_SPLAT(i32, x0_tile, at);
        vi32 z0;
        STEP(body)(&x0, &z0);
        store_i32(z0_tile.data + at * 4, z0);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vi32 t3[4], const vi32 position0[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_logits[u]);
    LET(4, vbool, v1, CONVERT(position0[u] == t3[u], vbool));
    LET(4, vf32, v2, select_f32(v1[u], in_logits[u], splat_f32(0.0f)));
    EACH(4, t5[u] = v2[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], vi32 x1_value, const vi32 position0[4], int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    LET(4, vi32, x1, x1_value);
    vf32 s0[4];
    vf32 s1[4];
    STEP(body)(x0, x1, position0, s0, s1);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    if (counted) EACH(4, s1[u] = select_f32(counted[u], s1[u], EMPTY.s1));
    LET(4, STEP(state), terms, (STEP(state)){s0[u], s1[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

static void STEP(along)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    char *const s0_at = operands[2].data, *const s1_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vi32 x1 = load_one_i32(x1_tile.data + r * x1_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, vi32, position0, (CONVERT(lane_numbers(), vi32) + (i32)(u * LANES)) * (i32)tile.position_step + splat_i32(tile.position + i * tile.position_step));
                run = STEP(append)(run, STEP(group)(x0_at, x1, position0, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, vi32, position0, (CONVERT(lane_numbers(), vi32) + (i32)(last[u])) * (i32)tile.position_step + splat_i32(tile.position + 0 * tile.position_step));
            total = STEP(append)(total, STEP(group)(x0_at, x1, position0, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance), swap_f32(total.s1, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
        store_one_f32(s1_at + r * 4, total.s1);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    char *const s0_at = operands[2].data, *const s1_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
        store_f32(s1_at + j * 4, EMPTY.s1);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vi32 x1 = load_i32(x1_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, vi32, position0, splat_i32(tile.position + (r + u) * tile.position_step));
            total = STEP(append)(total, STEP(group)(x0_at, x1, position0, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vi32 x1 = load_i32(x1_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, vi32, position0, splat_i32(tile.position + (last[u]) * tile.position_step));
            total = STEP(append)(total, STEP(group)(x0_at, x1, position0, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
}
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
}

#include "../loops/merge.81063567.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_logits[4], const vf32 t4[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_logits[u] - t4[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, fma_f32(splat_f32(1.2918046e-12f), v6[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v13, (vu32)v3[u] << 23);
    LET(4, vf32, v14, v12[u] * (vf32)v13[u]);
    EACH(4, t6[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t7[u] = v16[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

#include "../loops/across.0be92bf8.h"
#include "../loops/merge.81063567.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step3_body(const vf32 t4[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vf32 out0[1]) {
    LET(1, vf32, v1, t4[u] - t5[u]);
    LET(1, vbool, v2, CONVERT(t6[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v3, t6[u] - splat_f32(1.0f));
    LET(1, vf32, v4, select_f32(v2[u], t7[u], v3[u]));
    LET(1, vbool, v5, CONVERT(splat_f32(-1.0f) < v4[u], vbool));
    LET(1, vbool, v6, CONVERT(v4[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v7, v5[u] & v6[u]);
    LET(1, vbool, v8, ~v7[u]);
    LET(1, vf32, v9, splat_f32(1.0f) + v4[u]);
    LET(1, vu32, v10, (vu32)v9[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v11, (vi32)v10[u] >> 23);
    LET(1, vf32, v12, CONVERT(v11[u], vf32));
    LET(1, vu32, v13, (vu32)v11[u] << 23);
    LET(1, vu32, v14, (vu32)v9[u] - v13[u]);
    LET(1, vu32, v15, (vu32)(vf32)v14[u] - (vu32)v9[u]);
    LET(1, vu32, v16, v15[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v17, (vf32)v16[u] - splat_f32(1.0f));
    LET(1, vf32, v18, fma_f32(v4[u], (vf32)v16[u], v17[u]));
    LET(1, vf32, v19, v18[u] + splat_f32(2.0f));
    LET(1, vf32, v20, v18[u] / v19[u]);
    LET(1, vf32, v21, v20[u] * v20[u]);
    LET(1, vf32, v22, fma_f32(splat_f32(0.29870918f), v21[u], splat_f32(0.3997758f)));
    LET(1, vf32, v23, fma_f32(v22[u], v21[u], splat_f32(0.66666776f)));
    LET(1, vf32, v24, -v18[u]);
    LET(1, vf32, v25, fma_f32(v21[u], v23[u], v24[u]));
    LET(1, vf32, v26, fma_f32(v20[u], v25[u], v18[u]));
    LET(1, vf32, v27, fma_f32(v12[u], splat_f32(0.6931472f), v26[u]));
    LET(1, vu32, v28, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v29, (vu32)v4[u] ^ (vu32)(vf32)v28[u]);
    LET(1, vu32, v30, (vu32)v27[u] | v29[u]);
    LET(1, vf32, v31, (vf32)v30[u]);
    if (__builtin_expect(any(v8[0]), 0)) {
        LET(1, vf32, v32, splat_f32(1.0f) + v4[u]);
        LET(1, vu32, v33, (vu32)v32[u] + splat_u32(0x800000));
        LET(1, vbool, v34, CONVERT((vi32)v33[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v35, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v36, (vi32)v35[u] >> 23);
        LET(1, vf32, v37, CONVERT(v36[u], vf32));
        LET(1, vu32, v38, (vu32)v36[u] << 23);
        LET(1, vu32, v39, (vu32)v32[u] - v38[u]);
        LET(1, vf32, v40, (vf32)v39[u] - splat_f32(1.0f));
        LET(1, vf32, v41, v40[u] + splat_f32(2.0f));
        LET(1, vf32, v42, v40[u] / v41[u]);
        LET(1, vf32, v43, v42[u] * v42[u]);
        LET(1, vf32, v44, fma_f32(splat_f32(0.29870918f), v43[u], splat_f32(0.3997758f)));
        LET(1, vf32, v45, fma_f32(v44[u], v43[u], splat_f32(0.66666776f)));
        LET(1, vf32, v46, -v40[u]);
        LET(1, vf32, v47, fma_f32(v43[u], v45[u], v46[u]));
        LET(1, vf32, v48, fma_f32(v42[u], v47[u], v40[u]));
        LET(1, vf32, v49, fma_f32(v37[u], splat_f32(0.6931472f), v48[u]));
        LET(1, vf32, v50, v49[u]);
        if (__builtin_expect(any(v34[0]), 0)) {
            EACH(1, v50[u] = select_f32(v34[u], rare_ccb6f595f1cb(v32[u]), v50[u]));
        }
        EACH(1, v31[u] = select_f32(v8[u], v50[u], v31[u]));
    }
    LET(1, vf32, v51, v1[u] + v31[u]);
    EACH(1, out0[u] = v51[u]);
}

#include "../loops/run.7ec0e389.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 27,
    .array_count = 3, .temporary_count = 5, .step_count = 4,
    .is_map = false, .counts_positions = true, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 3}, step0_run},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 3, 4, 5}, step1_along, step1_across, step1_merge},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 4, 6, 7}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 4, 1, 0, (const int[]){4, 5, 6, 7, 2}, step3_run},
    },
};
