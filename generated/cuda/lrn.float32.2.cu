/* damped(float32), sliding along an axis */
#include <device.h>

typedef f32 Element;
typedef Value<Element> Number;
typedef int Place;
enum { INPUTS = 1, SCALARS = 3, THREADS = 256, TAKEN = 8, SHORT_RADIUS = 15 };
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
        const Place radius = given.radius, gap = 1;
        Place before[TAKEN], after[TAKEN];
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            before[u] = is_real[u] ? channel[u] : -1, after[u] = is_real[u] ? Place(given.n.size) - 1 - channel[u] : -1;
            sums[u] = is_real[u] ? terms[place[u]] : 0;
        }
        if (radius <= SHORT_RADIUS) {
            ROLLED for (int d = 1; d <= radius; d++)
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
            if (!share.is_real[u]) continue;
            form0_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (!share.is_real[u]) continue;
            Number z;
            form0_stage1_body(share.arrays[0][u], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            store<Element>(given.arrays[INPUTS], share.at[u], z);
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
            if (!share.is_real[u]) continue;
            form1_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (!share.is_real[u]) continue;
            Number z;
            form1_stage1_body(share.arrays[0][u], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            store<Element>(given.arrays[INPUTS], share.at[u], z);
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
        const bool v6 = v1 != f32(3.0f);
        const bool v7 = v1 != f32(0.5f);
        const bool v8 = v6 & v7;
        const bool v9 = v1 == f32(0.5f);
        const f32 v10 = multiply(v4, v3);
        f32 v11 = v10;
        if (__builtin_expect(v9, 0)) {
            const bool v12 = v3 == f32(-INFINITE);
            const f32 v13 = root(v3);
            const f32 v14 = add(v13, f32(0.0f));
            const f32 v15 = v12 ? f32(INFINITE) : v14;
            v11 = v15;
        }
        f32 v16 = v11;
        if (__builtin_expect(v8, 0)) {
            const bool v17 = f32(0.0f) < v3;
            const bool v18 = !v17;
            const u32 v19 = view<u32>(v3);
            const u32 v20 = v19 & u32(0x7fffffff);
            const f32 v21 = view<f32>(v20);
            const bool v22 = f32(1.1754944e-38f) <= v21;
            const bool v23 = v21 < f32(INFINITE);
            const bool v24 = v22 & v23;
            const bool v25 = !v24;
            const u32 v26 = view<u32>(v21);
            const u32 v27 = view<u32>(f32(1.0f));
            const u32 v28 = view<u32>(f32(0.70710677f));
            const u32 v29 = subtract(v27, v28);
            const u32 v30 = add(v26, v29);
            const u32 v31 = v30 >> 23;
            const u32 v32 = view<u32>(f32(8.388608e+06f));
            const u32 v33 = v31 | v32;
            const f32 v34 = view<f32>(v33);
            const f32 v35 = subtract(v34, f32(8.388735e+06f));
            f32 v36 = v35;
            if (__builtin_expect(v25, 0)) {
                const bool v37 = v21 < f32(1.1754944e-38f);
                const f32 v38 = multiply(v21, f32(1.6777216e+07f));
                const f32 v39 = v37 ? v38 : v21;
                const u32 v40 = view<u32>(v39);
                const u32 v41 = view<u32>(f32(1.0f));
                const u32 v42 = view<u32>(f32(0.70710677f));
                const u32 v43 = subtract(v41, v42);
                const u32 v44 = add(v40, v43);
                const u32 v45 = v44 >> 23;
                const u32 v46 = view<u32>(f32(8.388608e+06f));
                const u32 v47 = v45 | v46;
                const f32 v48 = view<f32>(v47);
                const f32 v49 = subtract(v48, f32(8.388735e+06f));
                const f32 v50 = subtract(v49, f32(24.0f));
                const f32 v51 = v37 ? v50 : v49;
                v36 = v51;
            }
            const f32 v52 = multiply(v36, f32(0.69314575f));
            const u32 v53 = v30 & u32(0x7fffff);
            const u32 v54 = add(v53, v28);
            const f32 v55 = view<f32>(v54);
            f32 v56 = v55;
            if (__builtin_expect(v25, 0)) {
                const bool v57 = v21 < f32(1.1754944e-38f);
                const f32 v58 = multiply(v21, f32(1.6777216e+07f));
                const f32 v59 = v57 ? v58 : v21;
                const u32 v60 = view<u32>(v59);
                const u32 v61 = view<u32>(f32(1.0f));
                const u32 v62 = view<u32>(f32(0.70710677f));
                const u32 v63 = subtract(v61, v62);
                const u32 v64 = add(v60, v63);
                const u32 v65 = v64 & u32(0x7fffff);
                const u32 v66 = add(v65, v62);
                const f32 v67 = view<f32>(v66);
                v56 = v67;
            }
            const f32 v68 = subtract(v56, f32(1.0f));
            const f32 v69 = add(v56, f32(1.0f));
            const f32 v70 = divide(f32(1.0f), v69);
            const f32 v71 = multiply(v68, v70);
            const f32 v72 = add(v71, v71);
            const f32 v73 = add(v52, v72);
            const f32 v74 = multiply(v71, v71);
            const f32 v75 = multiply(v74, v71);
            const f32 v76 = multiply(v75, f32(0.6666667f));
            const f32 v77 = add(v73, v76);
            const f32 v78 = fused(f32(0.23419517f), v74, f32(0.28547093f));
            const f32 v79 = fused(v78, v74, f32(0.40000153f));
            const f32 v80 = fused(v79, v74, f32(-1.9868216e-08f));
            const f32 v81 = negative(v71);
            const f32 v82 = fused(v71, f32(-2.0f), v68);
            const f32 v83 = fused(v81, v68, v82);
            const f32 v84 = multiply(v83, v70);
            const f32 v85 = fused(v74, v74, v74);
            const f32 v86 = fused(v84, v85, v84);
            const f32 v87 = negative(v74);
            const f32 v88 = fused(v71, v71, v87);
            const f32 v89 = negative(v75);
            const f32 v90 = fused(v74, v71, v89);
            const f32 v91 = fused(v88, v71, v90);
            const f32 v92 = negative(v76);
            const f32 v93 = fused(v75, f32(0.6666667f), v92);
            const f32 v94 = fused(v91, f32(0.6666667f), v93);
            const f32 v95 = fused(v86, f32(2.0f), v94);
            const f32 v96 = fused(v36, f32(1.4286068e-06f), v95);
            const f32 v97 = subtract(v73, v52);
            const f32 v98 = subtract(v72, v97);
            const f32 v99 = subtract(v77, v73);
            const f32 v100 = subtract(v76, v99);
            const f32 v101 = add(v98, v100);
            const f32 v102 = add(v96, v101);
            const f32 v103 = fused(v75, v80, v102);
            const f32 v104 = add(v77, v103);
            f32 v105 = v104;
            if (__builtin_expect(v25, 0)) {
                const bool v106 = f32(0.0f) < v21;
                const bool v107 = v21 < f32(INFINITE);
                const f32 v108 = v107 ? v104 : v21;
                const bool v109 = v21 == f32(0.0f);
                const f32 v110 = v109 ? f32(-INFINITE) : f32(NOT_A_NUMBER);
                const f32 v111 = v106 ? v108 : v110;
                v105 = v111;
            }
            const f32 v112 = multiply(v105, v1);
            const u32 v113 = view<u32>(v112);
            const u32 v114 = v113 & u32(0x7fffffff);
            const f32 v115 = view<f32>(v114);
            const bool v116 = v115 < f32(86.643394f);
            const bool v117 = !v116;
            const f32 v118 = fused(v112, f32(1.442695f), f32(1.2582912e+07f));
            const f32 v119 = subtract(v118, f32(1.2582912e+07f));
            const f32 v120 = fused(v119, f32(-0.69314575f), v112);
            const f32 v121 = fused(v119, f32(-1.4286068e-06f), v120);
            const f32 v122 = subtract(v104, v77);
            const f32 v123 = subtract(v103, v122);
            const f32 v124 = negative(v112);
            const f32 v125 = fused(v105, v1, v124);
            const f32 v126 = fused(v123, v1, v125);
            const f32 v127 = add(v121, v126);
            const f32 v128 = fused(f32(0.0013870646f), v127, f32(0.008366259f));
            const f32 v129 = fused(v128, v127, f32(0.041667435f));
            const f32 v130 = fused(v129, v127, f32(0.16666546f));
            const f32 v131 = fused(v130, v127, f32(0.49999997f));
            const f32 v132 = fused(v131, v127, f32(1.0f));
            const f32 v133 = fused(v132, v127, f32(1.0f));
            const u32 v134 = view<u32>(v133);
            const u32 v135 = view<u32>(v118);
            const u32 v136 = shift_left(v135, 23);
            const u32 v137 = add(v134, v136);
            const f32 v138 = view<f32>(v137);
            f32 v139 = v138;
            if (__builtin_expect(v117, 0)) {
                const f32 v140 = larger(f32(-129.9651f), v112);
                const f32 v141 = smaller(f32(129.9651f), v140);
                const f32 v142 = fused(v141, f32(1.442695f), f32(1.2582912e+07f));
                const f32 v143 = subtract(v142, f32(1.2582912e+07f));
                const f32 v144 = fused(v143, f32(-0.69314575f), v141);
                const f32 v145 = fused(v143, f32(-1.4286068e-06f), v144);
                const u32 v146 = view<u32>(v112);
                const u32 v147 = v146 & u32(0x7fffffff);
                const f32 v148 = view<f32>(v147);
                const bool v149 = v148 < f32(129.9651f);
                const f32 v150 = v149 ? v126 : f32(0.0f);
                const f32 v151 = add(v145, v150);
                const f32 v152 = fused(f32(0.0013870646f), v151, f32(0.008366259f));
                const f32 v153 = fused(v152, v151, f32(0.041667435f));
                const f32 v154 = fused(v153, v151, f32(0.16666546f));
                const f32 v155 = fused(v154, v151, f32(0.49999997f));
                const f32 v156 = fused(v155, v151, f32(1.0f));
                const f32 v157 = fused(v156, v151, f32(1.0f));
                const f32 v158 = larger(v143, f32(-252.0f));
                const f32 v159 = smaller(v158, f32(252.0f));
                const f32 v160 = fused(v159, f32(0.5f), f32(1.2582912e+07f));
                const f32 v161 = subtract(v160, f32(1.2582912e+07f));
                const f32 v162 = add(v161, f32(1.2583039e+07f));
                const u32 v163 = view<u32>(v162);
                const u32 v164 = shift_left(v163, 23);
                const f32 v165 = view<f32>(v164);
                const f32 v166 = multiply(v157, v165);
                const f32 v167 = subtract(v159, v161);
                const f32 v168 = add(v167, f32(1.2583039e+07f));
                const u32 v169 = view<u32>(v168);
                const u32 v170 = shift_left(v169, 23);
                const f32 v171 = view<f32>(v170);
                const f32 v172 = multiply(v166, v171);
                v139 = v172;
            }
            const bool v173 = v139 != v139;
            const bool v174 = v18 | v173;
            f32 v175 = v139;
            if (__builtin_expect(v174, 0)) {
                const bool v176 = v1 == f32(0.0f);
                const bool v177 = v3 == f32(1.0f);
                const bool v178 = v176 | v177;
                const bool v179 = v3 == f32(-1.0f);
                const u32 v180 = view<u32>(v1);
                const u32 v181 = v180 & u32(0x7fffffff);
                const f32 v182 = view<f32>(v181);
                const bool v183 = v182 == f32(INFINITE);
                const bool v184 = v179 & v183;
                const bool v185 = v178 | v184;
                const bool v186 = v3 < f32(0.0f);
                const u32 v187 = view<u32>(v3);
                const u32 v188 = v187 & u32(0x7fffffff);
                const f32 v189 = view<f32>(v188);
                const bool v190 = v189 < f32(INFINITE);
                const bool v191 = v186 & v190;
                const f32 v192 = rint(v1);
                const bool v193 = v192 == v1;
                const bool v194 = !v193;
                const bool v195 = v191 & v194;
                const f32 v196 = multiply(v1, f32(0.5f));
                const f32 v197 = rint(v196);
                const f32 v198 = multiply(v1, f32(0.5f));
                const bool v199 = v197 != v198;
                const bool v200 = v193 & v199;
                const i32 v201 = view<i32>(v3);
                const bool v202 = v201 < i32(0);
                const bool v203 = v200 & v202;
                const f32 v204 = negative(v139);
                const f32 v205 = v203 ? v204 : v139;
                const f32 v206 = v195 ? f32(NOT_A_NUMBER) : v205;
                const f32 v207 = v185 ? f32(1.0f) : v206;
                v175 = v207;
            }
            v16 = v175;
        }
        v5 = v16;
    }
    const f32 v208 = multiply(array0, v5);
    out0 = v208;
}

DEVICE void form2(const Arguments &given, const Tile &tile, Share &share, const Number (&scalars)[SCALARS]) {
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (!share.is_real[u]) continue;
            form2_stage0_body(share.arrays[0][u], tile.buffers[0 * given.room + share.place[u]]);
        }
    }
    __syncthreads();
    for (Place first = 0; first < (IS_LARGE ? tile.size : 1); first += TAKEN * THREADS) {
        if (IS_LARGE) share.take(given, tile, first);
        Number sum0[TAKEN];
        share.sum_nearby(given, tile.buffers + 0 * given.room, sum0);
        UNROLLED for (int u = 0; u < TAKEN; u++) {
            if (!share.is_real[u]) continue;
            Number z;
            form2_stage1_body(share.arrays[0][u], scalars[3 - INPUTS], scalars[2 - INPUTS], sum0[u], scalars[1 - INPUTS], z);
            store<Element>(given.arrays[INPUTS], share.at[u], z);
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
