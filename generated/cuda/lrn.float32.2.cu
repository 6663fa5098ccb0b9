/* damped(float32), sliding along an axis */
#include <device.h>

typedef f32 Element;
typedef Value<Element> Number;
typedef int Place;
enum { INPUTS = 1, SCALARS = 3, THREADS = 256, TAKEN = 8 };
constexpr bool IS_LARGE = false;
constexpr bool IS_DENSE = true; /* A tile has all the columns, and so no gaps. */

struct Arguments {
    char *arrays[INPUTS + 1];
    Scalar scalars[SCALARS];
    char *rooms;
    i64 tiles, outer, inner, lines, radius, room, buffers;
    Divisor n, columns, tiles_across;
};

struct Tile { i64 start; Place size, width; Number *buffers; };

/* A thread's elements among TAKEN * THREADS of a tile. */
struct Share {
    Place place[TAKEN], channel[TAKEN];
    i64 at[TAKEN];
    bool is_real[TAKEN];
    Number arrays[INPUTS][TAKEN];

    METHOD void take(const Arguments &given, const Tile &tile, Place first) {
        Raw<Element> raw[INPUTS][TAKEN] = {};
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            Place row = place[u] = first + u * THREADS + threadIdx.x;
            const Place column = 0;
            at[u] = tile.start + (IS_DENSE ? place[u] : row * given.inner + column);
            channel[u] = given.n.peel(row);
            is_real[u] = place[u] < tile.size && (IS_DENSE || column < tile.width);
            UNROLLED for (int k = 0; k < INPUTS; k++)
                if (is_real[u]) raw[k][u] = ((const Raw<Element> *)given.arrays[k])[at[u]];
        }
        UNROLLED for (int k = 0; k < INPUTS; k++)
            UNROLLED for (int u = 0; u < TAKEN; u++) arrays[k][u] = Storage<Element>::unpack(raw[k][u]);
    }

    METHOD void sum_nearby(const Arguments &given, const Number *terms, Number (&sums)[TAKEN]) const {
        const Place radius = 4, gap = 1;
        Place before[TAKEN], after[TAKEN];
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            before[u] = is_real[u] ? channel[u] : -1, after[u] = is_real[u] ? Place(given.n.size) - 1 - channel[u] : -1;
            sums[u] = is_real[u] ? terms[place[u]] : 0;
        }
        if (true) {
            UNROLLED for (int d = 1; d <= radius; d++)
                UNROLLED for (int u = 0; u < TAKEN; u++) {
                    if (d <= before[u]) sums[u] = add(sums[u], terms[place[u] - d * gap]);
                    if (d <= after[u]) sums[u] = add(sums[u], terms[place[u] + d * gap]);
                }
            return;
        }
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            Runs<Sum<Number>> runs;
            ROLLED for (Place d = -smaller(before[u], radius); d <= smaller(after[u], radius); d++) runs.take({terms[place[u] + d * gap]});
            sums[u] = runs.total().value;
        }
    }
};

DEVICE void form0_stage0_body(const f32 array0, f32 &out0) {
    const f32 v1 = multiply(array0, array0);
    out0 = v1;
}

DEVICE void form0_stage1_body(const f32 array0, const f32 scalar2, const f32 sum0, const f32 scalar1, f32 &out0) {
    const f32 v1 = fused(scalar2, sum0, scalar1);
    const f32 v2 = root(v1);
    const f32 v3 = divide(f32(1.0f), v2);
    const f32 v4 = multiply(array0, v3);
    out0 = v4;
}

DEVICE void form0(const Arguments &given, const Tile &tile, Share &share, const Number (&scalars)[SCALARS]) {
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            form0_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            Number z;
            form0_stage1_body(share.arrays[0][u], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            if (share.is_real[u]) store<Element>(given.arrays[INPUTS], share.at[u], z);
        }
    }
    if (IS_LARGE) __syncthreads();
}

DEVICE void form1_stage0_body(const f32 array0, f32 &out0) {
    const f32 v1 = multiply(array0, array0);
    out0 = v1;
}

DEVICE void form1_stage1_body(const f32 array0, const f32 scalar2, const f32 sum0, const f32 scalar1, f32 &out0) {
    const f32 v1 = fused(scalar2, sum0, scalar1);
    const u32 v2 = view<u32>(v1);
    const u32 v3 = add(v2, u32(0x800000));
    const i32 v4 = view<i32>(v3);
    const bool v5 = v4 < i32(0x1000000);
    const u32 v6 = view<u32>(v1);
    const u32 v7 = v6 >> 2;
    const u32 v8 = subtract(u32(0x4f582000), v7);
    const f32 v9 = view<f32>(v8);
    const f32 v10 = multiply(v9, v9);
    const f32 v11 = multiply(v10, v9);
    const f32 v12 = multiply(v1, v9);
    const f32 v13 = negative(v12);
    const f32 v14 = fused(v13, v11, f32(1.0f));
    const f32 v15 = multiply(v11, v14);
    const f32 v16 = fused(f32(0.5263424f), v14, f32(0.5501069f));
    const f32 v17 = fused(v16, v14, f32(0.5638678f));
    const f32 v18 = fused(v17, v14, f32(0.6014454f));
    const f32 v19 = fused(v18, v14, f32(0.6562502f));
    const f32 v20 = fused(v19, v14, f32(0.75000024f));
    const f32 v21 = fused(v15, v20, v11);
    f32 v22 = v21;
    if (__builtin_expect(v5, 0)) {
        const f32 v23 = root(v1);
        const f32 v24 = root(v23);
        const f32 v25 = larger(f32(1.1754944e-38f), v24);
        const f32 v26 = smaller(f32(8.507059e+37f), v25);
        const f32 v27 = divide(v26, v1);
        v22 = v27;
    }
    const f32 v28 = multiply(array0, v22);
    out0 = v28;
}

DEVICE void form1(const Arguments &given, const Tile &tile, Share &share, const Number (&scalars)[SCALARS]) {
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            form1_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            Number z;
            form1_stage1_body(share.arrays[0][u], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            if (share.is_real[u]) store<Element>(given.arrays[INPUTS], share.at[u], z);
        }
    }
    if (IS_LARGE) __syncthreads();
}

DEVICE void form2_stage0_body(const f32 array0, f32 &out0) {
    const f32 v1 = multiply(array0, array0);
    out0 = v1;
}

DEVICE void form2_stage1_body(const f32 array0, const f32 scalar3, const f32 scalar2, const f32 sum0, const f32 scalar1, f32 &out0) {
    const f32 v1 = negative(scalar3);
    const bool v2 = v1 != f32(2.0f);
    const f32 v3 = fused(scalar2, sum0, scalar1);
    const f32 v4 = multiply(v3, v3);
    f32 v5 = v4;
    if (__builtin_expect(v2, 0)) {
        const bool v6 = v1 == f32(3.0f);
        const bool v7 = v1 == f32(0.5f);
        const bool v8 = v6 | v7;
        const bool v9 = f32(0.0f) < v3;
        const bool v10 = !v9;
        const u32 v11 = view<u32>(v3);
        const u32 v12 = v11 & u32(0x7fffffff);
        const f32 v13 = view<f32>(v12);
        const u32 v14 = view<u32>(v13);
        const u32 v15 = add(v14, u32(0x800000));
        const i32 v16 = view<i32>(v15);
        const bool v17 = v16 < i32(0x1000000);
        const u32 v18 = view<u32>(v13);
        const u32 v19 = view<u32>(f32(0.70710677f));
        const u32 v20 = subtract(v18, v19);
        const i32 v21 = view<i32>(v20);
        const i32 v22 = v21 >> 23;
        const f32 v23 = f32(v22);
        f32 v24 = v23;
        if (__builtin_expect(v17, 0)) {
            const bool v25 = v13 < f32(1.1754944e-38f);
            const f32 v26 = multiply(v13, f32(1.6777216e+07f));
            const f32 v27 = v25 ? v26 : v13;
            const u32 v28 = view<u32>(v27);
            const u32 v29 = view<u32>(f32(0.70710677f));
            const u32 v30 = subtract(v28, v29);
            const i32 v31 = view<i32>(v30);
            const i32 v32 = v31 >> 23;
            const f32 v33 = f32(v32);
            const f32 v34 = subtract(v33, f32(24.0f));
            const f32 v35 = v25 ? v34 : v33;
            v24 = v35;
        }
        const f32 v36 = multiply(v24, f32(0.69314575f));
        const u32 v37 = view<u32>(v13);
        const u32 v38 = view<u32>(v22);
        const u32 v39 = shift_left(v38, 23);
        const u32 v40 = subtract(v37, v39);
        const f32 v41 = view<f32>(v40);
        f32 v42 = v41;
        if (__builtin_expect(v17, 0)) {
            const bool v43 = v13 < f32(1.1754944e-38f);
            const f32 v44 = multiply(v13, f32(1.6777216e+07f));
            const f32 v45 = v43 ? v44 : v13;
            const u32 v46 = view<u32>(v45);
            const u32 v47 = view<u32>(v45);
            const u32 v48 = view<u32>(f32(0.70710677f));
            const u32 v49 = subtract(v47, v48);
            const i32 v50 = view<i32>(v49);
            const i32 v51 = v50 >> 23;
            const u32 v52 = view<u32>(v51);
            const u32 v53 = shift_left(v52, 23);
            const u32 v54 = subtract(v46, v53);
            const f32 v55 = view<f32>(v54);
            v42 = v55;
        }
        const f32 v56 = subtract(v42, f32(1.0f));
        const f32 v57 = add(v42, f32(1.0f));
        const f32 v58 = divide(f32(1.0f), v57);
        const f32 v59 = multiply(v56, v58);
        const f32 v60 = add(v59, v59);
        const f32 v61 = add(v36, v60);
        const f32 v62 = multiply(v59, v59);
        const f32 v63 = multiply(v62, v59);
        const f32 v64 = multiply(v63, f32(0.6666667f));
        const f32 v65 = add(v61, v64);
        const f32 v66 = fused(f32(0.23419517f), v62, f32(0.28547093f));
        const f32 v67 = fused(v66, v62, f32(0.40000153f));
        const f32 v68 = fused(v67, v62, f32(-1.9868216e-08f));
        const f32 v69 = negative(v59);
        const f32 v70 = fused(v59, f32(-2.0f), v56);
        const f32 v71 = fused(v69, v56, v70);
        const f32 v72 = multiply(v71, v58);
        const f32 v73 = fused(v62, v62, v62);
        const f32 v74 = fused(v72, v73, v72);
        const f32 v75 = negative(v62);
        const f32 v76 = fused(v59, v59, v75);
        const f32 v77 = negative(v63);
        const f32 v78 = fused(v62, v59, v77);
        const f32 v79 = fused(v76, v59, v78);
        const f32 v80 = negative(v64);
        const f32 v81 = fused(v63, f32(0.6666667f), v80);
        const f32 v82 = fused(v79, f32(0.6666667f), v81);
        const f32 v83 = fused(v74, f32(2.0f), v82);
        const f32 v84 = fused(v24, f32(1.4286068e-06f), v83);
        const f32 v85 = subtract(v61, v36);
        const f32 v86 = subtract(v60, v85);
        const f32 v87 = subtract(v65, v61);
        const f32 v88 = subtract(v64, v87);
        const f32 v89 = add(v86, v88);
        const f32 v90 = add(v84, v89);
        const f32 v91 = fused(v63, v68, v90);
        const f32 v92 = add(v65, v91);
        f32 v93 = v92;
        if (__builtin_expect(v17, 0)) {
            const bool v94 = f32(0.0f) < v13;
            const bool v95 = v13 < f32(INFINITE);
            const f32 v96 = v95 ? v92 : v13;
            const bool v97 = v13 == f32(0.0f);
            const f32 v98 = v97 ? f32(-INFINITE) : f32(NOT_A_NUMBER);
            const f32 v99 = v94 ? v96 : v98;
            v93 = v99;
        }
        const f32 v100 = multiply(v93, v1);
        const u32 v101 = view<u32>(v100);
        const u32 v102 = v101 & u32(0x7fffffff);
        const f32 v103 = view<f32>(v102);
        const bool v104 = v103 < f32(86.643394f);
        const bool v105 = !v104;
        const f32 v106 = fused(v100, f32(1.442695f), f32(1.2582912e+07f));
        const f32 v107 = subtract(v106, f32(1.2582912e+07f));
        const f32 v108 = fused(v107, f32(-0.69314575f), v100);
        const f32 v109 = fused(v107, f32(-1.4286068e-06f), v108);
        const f32 v110 = subtract(v92, v65);
        const f32 v111 = subtract(v91, v110);
        const f32 v112 = negative(v100);
        const f32 v113 = fused(v93, v1, v112);
        const f32 v114 = fused(v111, v1, v113);
        const f32 v115 = add(v109, v114);
        const f32 v116 = fused(f32(0.0013870646f), v115, f32(0.008366259f));
        const f32 v117 = fused(v116, v115, f32(0.041667435f));
        const f32 v118 = fused(v117, v115, f32(0.16666546f));
        const f32 v119 = fused(v118, v115, f32(0.49999997f));
        const f32 v120 = fused(v119, v115, f32(1.0f));
        const f32 v121 = fused(v120, v115, f32(1.0f));
        const u32 v122 = view<u32>(v121);
        const u32 v123 = view<u32>(v106);
        const u32 v124 = shift_left(v123, 23);
        const u32 v125 = add(v122, v124);
        const f32 v126 = view<f32>(v125);
        f32 v127 = v126;
        if (__builtin_expect(v105, 0)) {
            const f32 v128 = larger(f32(-129.9651f), v100);
            const f32 v129 = smaller(f32(129.9651f), v128);
            const f32 v130 = fused(v129, f32(1.442695f), f32(1.2582912e+07f));
            const f32 v131 = subtract(v130, f32(1.2582912e+07f));
            const f32 v132 = fused(v131, f32(-0.69314575f), v129);
            const f32 v133 = fused(v131, f32(-1.4286068e-06f), v132);
            const u32 v134 = view<u32>(v100);
            const u32 v135 = v134 & u32(0x7fffffff);
            const f32 v136 = view<f32>(v135);
            const bool v137 = v136 < f32(129.9651f);
            const f32 v138 = v137 ? v114 : f32(0.0f);
            const f32 v139 = add(v133, v138);
            const f32 v140 = fused(f32(0.0013870646f), v139, f32(0.008366259f));
            const f32 v141 = fused(v140, v139, f32(0.041667435f));
            const f32 v142 = fused(v141, v139, f32(0.16666546f));
            const f32 v143 = fused(v142, v139, f32(0.49999997f));
            const f32 v144 = fused(v143, v139, f32(1.0f));
            const f32 v145 = fused(v144, v139, f32(1.0f));
            const f32 v146 = larger(v131, f32(-252.0f));
            const f32 v147 = smaller(v146, f32(252.0f));
            const f32 v148 = fused(v147, f32(0.5f), f32(1.2582912e+07f));
            const f32 v149 = subtract(v148, f32(1.2582912e+07f));
            const f32 v150 = add(v149, f32(1.2583039e+07f));
            const u32 v151 = view<u32>(v150);
            const u32 v152 = shift_left(v151, 23);
            const f32 v153 = view<f32>(v152);
            const f32 v154 = multiply(v145, v153);
            const f32 v155 = subtract(v147, v149);
            const f32 v156 = add(v155, f32(1.2583039e+07f));
            const u32 v157 = view<u32>(v156);
            const u32 v158 = shift_left(v157, 23);
            const f32 v159 = view<f32>(v158);
            const f32 v160 = multiply(v154, v159);
            v127 = v160;
        }
        const bool v161 = v127 != v127;
        const bool v162 = v10 | v161;
        f32 v163 = v127;
        if (__builtin_expect(v162, 0)) {
            const bool v164 = v1 == f32(0.0f);
            const bool v165 = v3 == f32(1.0f);
            const bool v166 = v164 | v165;
            const bool v167 = v3 == f32(-1.0f);
            const u32 v168 = view<u32>(v1);
            const u32 v169 = v168 & u32(0x7fffffff);
            const f32 v170 = view<f32>(v169);
            const bool v171 = v170 == f32(INFINITE);
            const bool v172 = v167 & v171;
            const bool v173 = v166 | v172;
            const bool v174 = v3 < f32(0.0f);
            const u32 v175 = view<u32>(v3);
            const u32 v176 = v175 & u32(0x7fffffff);
            const f32 v177 = view<f32>(v176);
            const bool v178 = v177 < f32(INFINITE);
            const bool v179 = v174 & v178;
            const f32 v180 = rint(v1);
            const bool v181 = v180 == v1;
            const bool v182 = !v181;
            const bool v183 = v179 & v182;
            const f32 v184 = multiply(v1, f32(0.5f));
            const f32 v185 = rint(v184);
            const f32 v186 = multiply(v1, f32(0.5f));
            const bool v187 = v185 != v186;
            const bool v188 = v181 & v187;
            const i32 v189 = view<i32>(v3);
            const bool v190 = v189 < i32(0);
            const bool v191 = v188 & v190;
            const f32 v192 = negative(v127);
            const f32 v193 = v191 ? v192 : v127;
            const f32 v194 = v183 ? f32(NOT_A_NUMBER) : v193;
            const f32 v195 = v173 ? f32(1.0f) : v194;
            v163 = v195;
        }
        f32 v196 = v163;
        if (__builtin_expect(v8, 0)) {
            const bool v197 = v1 == f32(3.0f);
            const f32 v198 = multiply(v4, v3);
            const bool v199 = v3 == f32(-INFINITE);
            const f32 v200 = root(v3);
            const f32 v201 = add(v200, f32(0.0f));
            const f32 v202 = v199 ? f32(INFINITE) : v201;
            const f32 v203 = v197 ? v198 : v202;
            v196 = v203;
        }
        v5 = v196;
    }
    const f32 v204 = multiply(array0, v5);
    out0 = v204;
}

DEVICE void form2(const Arguments &given, const Tile &tile, Share &share, const Number (&scalars)[SCALARS]) {
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            form2_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (IS_LARGE && !share.is_real[u]) continue;
            Number z;
            form2_stage1_body(share.arrays[0][u], scalars[3 - INPUTS], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            if (share.is_real[u]) store<Element>(given.arrays[INPUTS], share.at[u], z);
        }
    }
    if (IS_LARGE) __syncthreads();
}

KERNEL(slide, Arguments, THREADS, 4) {
    Number scalars[SCALARS];
    UNROLLED for (int k = 0; k < SCALARS; k++) scalars[k] = given.scalars[k].read<Number>();
    i64 number = blockIdx.x;
    do {
        i64 line = number;
        const i64 left = given.tiles_across.peel(line) * given.columns.size;
        line *= given.lines;
        const Tile tile = {
            line * given.n.size * given.inner + left,
            Place(smaller(given.lines, given.outer - line) * given.n.size * given.columns.size),
            Place(smaller(given.columns.size, given.inner - left)),
            IS_LARGE ? (Number *)given.rooms + blockIdx.x * given.buffers * given.room : (Number *)shared_memory(),
        };
        Share share;
        if (!IS_LARGE) share.take(given, tile, 0);
        if (scalars[SCALARS - 1] == 0.5) form0(given, tile, share, scalars);
        else if (scalars[SCALARS - 1] == 0.75) form1(given, tile, share, scalars);
        else form2(given, tile, share, scalars);
    } while (IS_LARGE && (number += gridDim.x) < given.tiles);
}
