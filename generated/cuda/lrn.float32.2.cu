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
    const f32 v2 = root(v1);
    const f32 v3 = root(v2);
    const f32 v4 = larger(f32(1.1754944e-38f), v3);
    const f32 v5 = smaller(f32(8.507059e+37f), v4);
    const f32 v6 = divide(v5, v1);
    const f32 v7 = multiply(array0, v6);
    out0 = v7;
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
        const bool v14 = f32(1.1754944e-38f) <= v13;
        const bool v15 = v13 < f32(INFINITE);
        const bool v16 = v14 & v15;
        const bool v17 = !v16;
        const u32 v18 = view<u32>(v13);
        const u32 v19 = view<u32>(f32(1.0f));
        const u32 v20 = view<u32>(f32(0.70710677f));
        const u32 v21 = subtract(v19, v20);
        const u32 v22 = add(v18, v21);
        const u32 v23 = v22 >> 23;
        const u32 v24 = view<u32>(f32(8.388608e+06f));
        const u32 v25 = v23 | v24;
        const f32 v26 = view<f32>(v25);
        const f32 v27 = subtract(v26, f32(8.388735e+06f));
        f32 v28 = v27;
        if (__builtin_expect(v17, 0)) {
            const bool v29 = v13 < f32(1.1754944e-38f);
            const f32 v30 = multiply(v13, f32(1.6777216e+07f));
            const f32 v31 = v29 ? v30 : v13;
            const u32 v32 = view<u32>(v31);
            const u32 v33 = view<u32>(f32(1.0f));
            const u32 v34 = view<u32>(f32(0.70710677f));
            const u32 v35 = subtract(v33, v34);
            const u32 v36 = add(v32, v35);
            const u32 v37 = v36 >> 23;
            const u32 v38 = view<u32>(f32(8.388608e+06f));
            const u32 v39 = v37 | v38;
            const f32 v40 = view<f32>(v39);
            const f32 v41 = subtract(v40, f32(8.388735e+06f));
            const f32 v42 = subtract(v41, f32(24.0f));
            const f32 v43 = v29 ? v42 : v41;
            v28 = v43;
        }
        const f32 v44 = multiply(v28, f32(0.69314575f));
        const u32 v45 = v22 & u32(0x7fffff);
        const u32 v46 = add(v45, v20);
        const f32 v47 = view<f32>(v46);
        f32 v48 = v47;
        if (__builtin_expect(v17, 0)) {
            const bool v49 = v13 < f32(1.1754944e-38f);
            const f32 v50 = multiply(v13, f32(1.6777216e+07f));
            const f32 v51 = v49 ? v50 : v13;
            const u32 v52 = view<u32>(v51);
            const u32 v53 = view<u32>(f32(1.0f));
            const u32 v54 = view<u32>(f32(0.70710677f));
            const u32 v55 = subtract(v53, v54);
            const u32 v56 = add(v52, v55);
            const u32 v57 = v56 & u32(0x7fffff);
            const u32 v58 = add(v57, v54);
            const f32 v59 = view<f32>(v58);
            v48 = v59;
        }
        const f32 v60 = subtract(v48, f32(1.0f));
        const f32 v61 = add(v48, f32(1.0f));
        const f32 v62 = divide(f32(1.0f), v61);
        const f32 v63 = multiply(v60, v62);
        const f32 v64 = add(v63, v63);
        const f32 v65 = add(v44, v64);
        const f32 v66 = multiply(v63, v63);
        const f32 v67 = multiply(v66, v63);
        const f32 v68 = multiply(v67, f32(0.6666667f));
        const f32 v69 = add(v65, v68);
        const f32 v70 = fused(f32(0.23419517f), v66, f32(0.28547093f));
        const f32 v71 = fused(v70, v66, f32(0.40000153f));
        const f32 v72 = fused(v71, v66, f32(-1.9868216e-08f));
        const f32 v73 = negative(v63);
        const f32 v74 = fused(v63, f32(-2.0f), v60);
        const f32 v75 = fused(v73, v60, v74);
        const f32 v76 = multiply(v75, v62);
        const f32 v77 = fused(v66, v66, v66);
        const f32 v78 = fused(v76, v77, v76);
        const f32 v79 = negative(v66);
        const f32 v80 = fused(v63, v63, v79);
        const f32 v81 = negative(v67);
        const f32 v82 = fused(v66, v63, v81);
        const f32 v83 = fused(v80, v63, v82);
        const f32 v84 = negative(v68);
        const f32 v85 = fused(v67, f32(0.6666667f), v84);
        const f32 v86 = fused(v83, f32(0.6666667f), v85);
        const f32 v87 = fused(v78, f32(2.0f), v86);
        const f32 v88 = fused(v28, f32(1.4286068e-06f), v87);
        const f32 v89 = subtract(v65, v44);
        const f32 v90 = subtract(v64, v89);
        const f32 v91 = subtract(v69, v65);
        const f32 v92 = subtract(v68, v91);
        const f32 v93 = add(v90, v92);
        const f32 v94 = add(v88, v93);
        const f32 v95 = fused(v67, v72, v94);
        const f32 v96 = add(v69, v95);
        f32 v97 = v96;
        if (__builtin_expect(v17, 0)) {
            const bool v98 = f32(0.0f) < v13;
            const bool v99 = v13 < f32(INFINITE);
            const f32 v100 = v99 ? v96 : v13;
            const bool v101 = v13 == f32(0.0f);
            const f32 v102 = v101 ? f32(-INFINITE) : f32(NOT_A_NUMBER);
            const f32 v103 = v98 ? v100 : v102;
            v97 = v103;
        }
        const f32 v104 = multiply(v97, v1);
        const u32 v105 = view<u32>(v104);
        const u32 v106 = v105 & u32(0x7fffffff);
        const f32 v107 = view<f32>(v106);
        const bool v108 = v107 < f32(86.643394f);
        const bool v109 = !v108;
        const f32 v110 = fused(v104, f32(1.442695f), f32(1.2582912e+07f));
        const f32 v111 = subtract(v110, f32(1.2582912e+07f));
        const f32 v112 = fused(v111, f32(-0.69314575f), v104);
        const f32 v113 = fused(v111, f32(-1.4286068e-06f), v112);
        const f32 v114 = subtract(v96, v69);
        const f32 v115 = subtract(v95, v114);
        const f32 v116 = negative(v104);
        const f32 v117 = fused(v97, v1, v116);
        const f32 v118 = fused(v115, v1, v117);
        const f32 v119 = add(v113, v118);
        const f32 v120 = fused(f32(0.0013870646f), v119, f32(0.008366259f));
        const f32 v121 = fused(v120, v119, f32(0.041667435f));
        const f32 v122 = fused(v121, v119, f32(0.16666546f));
        const f32 v123 = fused(v122, v119, f32(0.49999997f));
        const f32 v124 = fused(v123, v119, f32(1.0f));
        const f32 v125 = fused(v124, v119, f32(1.0f));
        const u32 v126 = view<u32>(v125);
        const u32 v127 = view<u32>(v110);
        const u32 v128 = shift_left(v127, 23);
        const u32 v129 = add(v126, v128);
        const f32 v130 = view<f32>(v129);
        f32 v131 = v130;
        if (__builtin_expect(v109, 0)) {
            const f32 v132 = larger(f32(-129.9651f), v104);
            const f32 v133 = smaller(f32(129.9651f), v132);
            const f32 v134 = fused(v133, f32(1.442695f), f32(1.2582912e+07f));
            const f32 v135 = subtract(v134, f32(1.2582912e+07f));
            const f32 v136 = fused(v135, f32(-0.69314575f), v133);
            const f32 v137 = fused(v135, f32(-1.4286068e-06f), v136);
            const u32 v138 = view<u32>(v104);
            const u32 v139 = v138 & u32(0x7fffffff);
            const f32 v140 = view<f32>(v139);
            const bool v141 = v140 < f32(129.9651f);
            const f32 v142 = v141 ? v118 : f32(0.0f);
            const f32 v143 = add(v137, v142);
            const f32 v144 = fused(f32(0.0013870646f), v143, f32(0.008366259f));
            const f32 v145 = fused(v144, v143, f32(0.041667435f));
            const f32 v146 = fused(v145, v143, f32(0.16666546f));
            const f32 v147 = fused(v146, v143, f32(0.49999997f));
            const f32 v148 = fused(v147, v143, f32(1.0f));
            const f32 v149 = fused(v148, v143, f32(1.0f));
            const f32 v150 = larger(v135, f32(-252.0f));
            const f32 v151 = smaller(v150, f32(252.0f));
            const f32 v152 = fused(v151, f32(0.5f), f32(1.2582912e+07f));
            const f32 v153 = subtract(v152, f32(1.2582912e+07f));
            const f32 v154 = add(v153, f32(1.2583039e+07f));
            const u32 v155 = view<u32>(v154);
            const u32 v156 = shift_left(v155, 23);
            const f32 v157 = view<f32>(v156);
            const f32 v158 = multiply(v149, v157);
            const f32 v159 = subtract(v151, v153);
            const f32 v160 = add(v159, f32(1.2583039e+07f));
            const u32 v161 = view<u32>(v160);
            const u32 v162 = shift_left(v161, 23);
            const f32 v163 = view<f32>(v162);
            const f32 v164 = multiply(v158, v163);
            v131 = v164;
        }
        const bool v165 = v131 != v131;
        const bool v166 = v10 | v165;
        f32 v167 = v131;
        if (__builtin_expect(v166, 0)) {
            const bool v168 = v1 == f32(0.0f);
            const bool v169 = v3 == f32(1.0f);
            const bool v170 = v168 | v169;
            const bool v171 = v3 == f32(-1.0f);
            const u32 v172 = view<u32>(v1);
            const u32 v173 = v172 & u32(0x7fffffff);
            const f32 v174 = view<f32>(v173);
            const bool v175 = v174 == f32(INFINITE);
            const bool v176 = v171 & v175;
            const bool v177 = v170 | v176;
            const bool v178 = v3 < f32(0.0f);
            const u32 v179 = view<u32>(v3);
            const u32 v180 = v179 & u32(0x7fffffff);
            const f32 v181 = view<f32>(v180);
            const bool v182 = v181 < f32(INFINITE);
            const bool v183 = v178 & v182;
            const f32 v184 = rint(v1);
            const bool v185 = v184 == v1;
            const bool v186 = !v185;
            const bool v187 = v183 & v186;
            const f32 v188 = multiply(v1, f32(0.5f));
            const f32 v189 = rint(v188);
            const f32 v190 = multiply(v1, f32(0.5f));
            const bool v191 = v189 != v190;
            const bool v192 = v185 & v191;
            const i32 v193 = view<i32>(v3);
            const bool v194 = v193 < i32(0);
            const bool v195 = v192 & v194;
            const f32 v196 = negative(v131);
            const f32 v197 = v195 ? v196 : v131;
            const f32 v198 = v187 ? f32(NOT_A_NUMBER) : v197;
            const f32 v199 = v177 ? f32(1.0f) : v198;
            v167 = v199;
        }
        f32 v200 = v167;
        if (__builtin_expect(v8, 0)) {
            const bool v201 = v1 == f32(3.0f);
            const f32 v202 = multiply(v4, v3);
            const bool v203 = v3 == f32(-INFINITE);
            const f32 v204 = root(v3);
            const f32 v205 = add(v204, f32(0.0f));
            const f32 v206 = v203 ? f32(INFINITE) : v205;
            const f32 v207 = v201 ? v202 : v206;
            v200 = v207;
        }
        v5 = v200;
    }
    const f32 v208 = multiply(array0, v5);
    out0 = v208;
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
