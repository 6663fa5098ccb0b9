/* reduced_loss(log_loss, float32, float32, float32, float32, float32, 1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_counts[1], const vf32 in_x7[1], vf32 t7[1], vf32 t8[1]) {
    EACH(1, t7[u] = in_counts[u]);
    EACH(1, t8[u] = in_x7[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step1_body(const vf32 in_weight[4], const vf32 t7[4], const vf32 in_x5[4], const vf32 in_x4[4], const vf32 t8[4], vf32 t9[4], vf32 t10[4]) {
    LET(4, vbool, v1, CONVERT(in_weight[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(t7[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vf32, v4, select_f32(v3[u], splat_f32(1.0f), in_weight[u]));
    EACH(4, t9[u] = v4[u]);
    LET(4, vf32, v5, in_x5[u] - splat_f32(1.0f));
    LET(4, vbool, v6, CONVERT(v5[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v7, splat_f32(1.0f) - in_x4[u]);
    LET(4, vf32, v8, v7[u] + t8[u]);
    LET(4, vbool, v9, CONVERT(v8[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v10, v6[u] & v9[u]);
    LET(4, vf32, v11, select_f32(v10[u], splat_f32(1.0f), v8[u]));
    LET(4, vu32, v12, (vu32)v11[u] + splat_u32(0x800000));
    LET(4, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v14, (vu32)v11[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v15, (vi32)v14[u] >> 23);
    LET(4, vf32, v16, CONVERT(v15[u], vf32));
    LET(4, vu32, v17, (vu32)v15[u] << 23);
    LET(4, vu32, v18, (vu32)v11[u] - v17[u]);
    LET(4, vf32, v19, (vf32)v18[u] - splat_f32(1.0f));
    LET(4, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(4, vf32, v21, v19[u] / v20[u]);
    LET(4, vf32, v22, v21[u] * v21[u]);
    LET(4, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(4, vf32, v25, -v19[u]);
    LET(4, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(4, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(4, vf32, v28, fma_f32(v16[u], splat_f32(0.6931472f), v27[u]));
    LET(4, vf32, v29, v28[u]);
    if (__builtin_expect(any(v13[0] | v13[1] | v13[2] | v13[3]), 0)) {
        EACH(4, v29[u] = select_f32(v13[u], rare_ccb6f595f1cb(v11[u]), v29[u]));
    }
    LET(4, vf32, v30, v5[u] * v29[u]);
    LET(4, vbool, v31, CONVERT(in_x5[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v32, in_x4[u] + t8[u]);
    LET(4, vbool, v33, CONVERT(v32[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v34, v31[u] & v33[u]);
    LET(4, vf32, v35, select_f32(v34[u], splat_f32(1.0f), v32[u]));
    LET(4, vu32, v36, (vu32)v35[u] + splat_u32(0x800000));
    LET(4, vbool, v37, CONVERT((vi32)v36[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v38, (vu32)v35[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v39, (vi32)v38[u] >> 23);
    LET(4, vf32, v40, CONVERT(v39[u], vf32));
    LET(4, vu32, v41, (vu32)v39[u] << 23);
    LET(4, vu32, v42, (vu32)v35[u] - v41[u]);
    LET(4, vf32, v43, (vf32)v42[u] - splat_f32(1.0f));
    LET(4, vf32, v44, v43[u] + splat_f32(2.0f));
    LET(4, vf32, v45, v43[u] / v44[u]);
    LET(4, vf32, v46, v45[u] * v45[u]);
    LET(4, vf32, v47, fma_f32(splat_f32(0.29870918f), v46[u], splat_f32(0.3997758f)));
    LET(4, vf32, v48, fma_f32(v47[u], v46[u], splat_f32(0.66666776f)));
    LET(4, vf32, v49, -v43[u]);
    LET(4, vf32, v50, fma_f32(v46[u], v48[u], v49[u]));
    LET(4, vf32, v51, fma_f32(v45[u], v50[u], v43[u]));
    LET(4, vf32, v52, fma_f32(v40[u], splat_f32(0.6931472f), v51[u]));
    LET(4, vf32, v53, v52[u]);
    if (__builtin_expect(any(v37[0] | v37[1] | v37[2] | v37[3]), 0)) {
        EACH(4, v53[u] = select_f32(v37[u], rare_ccb6f595f1cb(v35[u]), v53[u]));
    }
    LET(4, vf32, v54, in_x5[u] * v53[u]);
    LET(4, vf32, v55, v30[u] - v54[u]);
    LET(4, vf32, v56, v55[u] * in_weight[u]);
    EACH(4, t10[u] = v56[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
OUTLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x2_at[4], char *const x3_at[4], vf32 x1_value, vf32 x4_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    if (!counted) EACH(4, HOLD(x2[u]));
    LET(4, vf32, x3, load_f32(x3_at[u]));
    if (!counted) EACH(4, HOLD(x3[u]));
    LET(4, vf32, x1, x1_value);
    LET(4, vf32, x4, x4_value);
    vf32 s0[4];
    vf32 s1[4];
    STEP(body)(x0, x1, x2, x3, x4, s0, s1);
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
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    const uintptr_t x3_ahead = tile.ahead ? (uintptr_t)tile.ahead[3].data - (uintptr_t)x3_tile.data : 0;
    char *const s0_at = operands[5].data, *const s1_at = operands[6].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x1 = load_one_f32(x1_tile.data + r * x1_tile.row);
        const vf32 x4 = load_one_f32(x4_tile.data + r * x4_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x3_at, x3_tile.data + (r) * x3_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x2_at, x3_at, x1, x4, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x3_at[u] + x3_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x3_at, x3_tile.data + (r) * x3_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x3_at, x1, x4, 4, is_new));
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
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    const uintptr_t x3_ahead = tile.ahead ? (uintptr_t)tile.ahead[3].data - (uintptr_t)x3_tile.data : 0;
    char *const s0_at = operands[5].data, *const s1_at = operands[6].data;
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
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x3_row, x3_tile.data + (r + u) * x3_tile.row);
        EACH(4, __asm__("" : "+r"(x3_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, x3_at, x3_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x3_at, x1, x4, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x3_at[u] + x3_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x3_row, x3_tile.data + (last[u]) * x3_tile.row);
        EACH(4, __asm__("" : "+r"(x3_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, x3_at, x3_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x3_at, x1, x4, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x3_at[u] + x3_ahead), 0, 2));
}
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
}

#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 in_is_mean[1], const vf32 t9[1], const vf32 t10[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_is_mean[u] != splat_f32(0.0f), vbool));
    LET(1, vf32, v2, select_f32(v1[u], t9[u], splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v4, t10[u] / v2[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), v4[u]));
    EACH(1, out0[u] = v5[u]);
}

#include "../loops/run.84a8f979.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 71,
    .array_count = 7, .temporary_count = 4, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 2, 2, 0, (const int[]){1, 5, 7, 8}, step0_run},
        {NF_REDUCE, -1, 5, 0, 2, (const int[]){2, 7, 4, 3, 8, 9, 10}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){0, 9, 10, 6}, step2_run},
    },
};
