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
        const bool v6 = v1 != f32(3.0f);
        const f32 v7 = multiply(v4, v3);
        f32 v8 = v7;
        if (__builtin_expect(v6, 0)) {
            const u32 v9 = view<u32>(v3);
            const u32 v10 = v9 & u32(0x7fffffff);
            const f32 v11 = view<f32>(v10);
            const u32 v12 = view<u32>(v11);
            const u32 v13 = add(v12, u32(0x800000));
            const i32 v14 = view<i32>(v13);
            const bool v15 = v14 < i32(0x1000000);
            const u32 v16 = view<u32>(v11);
            const u32 v17 = view<u32>(f32(0.70710677f));
            const u32 v18 = subtract(v16, v17);
            const i32 v19 = view<i32>(v18);
            const i32 v20 = v19 >> 23;
            const f32 v21 = f32(v20);
            const f32 v22 = multiply(v21, f32(0.69314575f));
            const u32 v23 = view<u32>(v11);
            const u32 v24 = view<u32>(v20);
            const u32 v25 = shift_left(v24, 23);
            const u32 v26 = subtract(v23, v25);
            const f32 v27 = view<f32>(v26);
            const f32 v28 = subtract(v27, f32(1.0f));
            const f32 v29 = add(v27, f32(1.0f));
            const f32 v30 = divide(f32(1.0f), v29);
            const f32 v31 = multiply(v28, v30);
            const f32 v32 = add(v31, v31);
            const f32 v33 = add(v22, v32);
            const f32 v34 = multiply(v31, v31);
            const f32 v35 = multiply(v34, v31);
            const f32 v36 = multiply(v35, f32(0.6666667f));
            const f32 v37 = add(v33, v36);
            const f32 v38 = fused(f32(0.23419517f), v34, f32(0.28547093f));
            const f32 v39 = fused(v38, v34, f32(0.40000153f));
            const f32 v40 = fused(v39, v34, f32(-1.9868216e-08f));
            const f32 v41 = negative(v31);
            const f32 v42 = fused(v31, f32(-2.0f), v28);
            const f32 v43 = fused(v41, v28, v42);
            const f32 v44 = multiply(v43, v30);
            const f32 v45 = fused(v34, v34, v34);
            const f32 v46 = fused(v44, v45, v44);
            const f32 v47 = negative(v34);
            const f32 v48 = fused(v31, v31, v47);
            const f32 v49 = negative(v35);
            const f32 v50 = fused(v34, v31, v49);
            const f32 v51 = fused(v48, v31, v50);
            const f32 v52 = negative(v36);
            const f32 v53 = fused(v35, f32(0.6666667f), v52);
            const f32 v54 = fused(v51, f32(0.6666667f), v53);
            const f32 v55 = fused(v46, f32(2.0f), v54);
            const f32 v56 = fused(v21, f32(1.4286068e-06f), v55);
            const f32 v57 = subtract(v33, v22);
            const f32 v58 = subtract(v32, v57);
            const f32 v59 = subtract(v37, v33);
            const f32 v60 = subtract(v36, v59);
            const f32 v61 = add(v58, v60);
            const f32 v62 = add(v56, v61);
            const f32 v63 = fused(v35, v40, v62);
            const f32 v64 = add(v37, v63);
            const f32 v65 = multiply(v64, v1);
            const u32 v66 = view<u32>(v65);
            const u32 v67 = v66 & u32(0x7fffffff);
            const f32 v68 = view<f32>(v67);
            const bool v69 = v68 < f32(86.643394f);
            const bool v70 = !v69;
            const bool v71 = v15 | v70;
            const bool v72 = v3 < f32(0.0f);
            const bool v73 = v71 | v72;
            const bool v74 = v1 == f32(2.0f);
            const bool v75 = v1 == f32(3.0f);
            const bool v76 = v74 | v75;
            const bool v77 = v1 == f32(0.5f);
            const bool v78 = v76 | v77;
            const bool v79 = v73 | v78;
            const f32 v80 = fused(v65, f32(1.442695f), f32(1.2582912e+07f));
            const f32 v81 = subtract(v80, f32(1.2582912e+07f));
            const f32 v82 = fused(v81, f32(-0.69314575f), v65);
            const f32 v83 = fused(v81, f32(-1.4286068e-06f), v82);
            const f32 v84 = subtract(v64, v37);
            const f32 v85 = subtract(v63, v84);
            const f32 v86 = negative(v65);
            const f32 v87 = fused(v64, v1, v86);
            const f32 v88 = fused(v85, v1, v87);
            const f32 v89 = add(v83, v88);
            const f32 v90 = fused(f32(0.0013870646f), v89, f32(0.008366259f));
            const f32 v91 = fused(v90, v89, f32(0.041667435f));
            const f32 v92 = fused(v91, v89, f32(0.16666546f));
            const f32 v93 = fused(v92, v89, f32(0.49999997f));
            const f32 v94 = fused(v93, v89, f32(1.0f));
            const f32 v95 = fused(v94, v89, f32(1.0f));
            const u32 v96 = view<u32>(v95);
            const u32 v97 = view<u32>(v80);
            const u32 v98 = shift_left(v97, 23);
            const u32 v99 = add(v96, v98);
            const f32 v100 = view<f32>(v99);
            f32 v101 = v100;
            if (__builtin_expect(v79, 0)) {
                const bool v102 = v1 == f32(2.0f);
                const bool v103 = v1 == f32(3.0f);
                const f32 v104 = multiply(v4, v3);
                const bool v105 = v3 == f32(-INFINITE);
                const f32 v106 = root(v3);
                const f32 v107 = add(v106, f32(0.0f));
                const f32 v108 = v105 ? f32(INFINITE) : v107;
                const f32 v109 = v103 ? v104 : v108;
                const f32 v110 = v102 ? v4 : v109;
                f32 v111 = v110;
                if (__builtin_expect(v73, 0)) {
                    const bool v112 = v1 == f32(0.0f);
                    const bool v113 = v3 == f32(1.0f);
                    const bool v114 = v112 | v113;
                    const bool v115 = v3 == f32(-1.0f);
                    const u32 v116 = view<u32>(v1);
                    const u32 v117 = v116 & u32(0x7fffffff);
                    const f32 v118 = view<f32>(v117);
                    const bool v119 = v118 == f32(INFINITE);
                    const bool v120 = v115 & v119;
                    const bool v121 = v114 | v120;
                    const bool v122 = v3 < f32(0.0f);
                    const u32 v123 = view<u32>(v3);
                    const u32 v124 = v123 & u32(0x7fffffff);
                    const f32 v125 = view<f32>(v124);
                    const bool v126 = v125 < f32(INFINITE);
                    const bool v127 = v122 & v126;
                    const f32 v128 = rint(v1);
                    const bool v129 = v128 == v1;
                    const bool v130 = !v129;
                    const bool v131 = v127 & v130;
                    const f32 v132 = multiply(v1, f32(0.5f));
                    const f32 v133 = rint(v132);
                    const f32 v134 = multiply(v1, f32(0.5f));
                    const bool v135 = v133 != v134;
                    const bool v136 = v129 & v135;
                    const i32 v137 = view<i32>(v3);
                    const bool v138 = v137 < i32(0);
                    const bool v139 = v136 & v138;
                    f32 v140 = v100;
                    if (__builtin_expect(v71, 0)) {
                        const bool v141 = f32(0.0f) < v11;
                        const bool v142 = v11 < f32(1.1754944e-38f);
                        const bool v143 = v141 & v142;
                        const bool v144 = f32(0.0f) < v11;
                        const bool v145 = v11 < f32(INFINITE);
                        const f32 v146 = v145 ? v64 : v11;
                        const bool v147 = v11 == f32(0.0f);
                        const f32 v148 = v147 ? f32(-INFINITE) : f32(NOT_A_NUMBER);
                        const f32 v149 = v144 ? v146 : v148;
                        const f32 v150 = multiply(v149, v1);
                        const f32 v151 = larger(f32(-129.9651f), v150);
                        const f32 v152 = smaller(f32(129.9651f), v151);
                        const f32 v153 = fused(v152, f32(1.442695f), f32(1.2582912e+07f));
                        const f32 v154 = subtract(v153, f32(1.2582912e+07f));
                        const f32 v155 = fused(v154, f32(-0.69314575f), v152);
                        const f32 v156 = fused(v154, f32(-1.4286068e-06f), v155);
                        const u32 v157 = view<u32>(v150);
                        const u32 v158 = v157 & u32(0x7fffffff);
                        const f32 v159 = view<f32>(v158);
                        const bool v160 = v159 < f32(129.9651f);
                        const f32 v161 = v160 ? v88 : f32(0.0f);
                        const f32 v162 = add(v156, v161);
                        const f32 v163 = fused(f32(0.0013870646f), v162, f32(0.008366259f));
                        const f32 v164 = fused(v163, v162, f32(0.041667435f));
                        const f32 v165 = fused(v164, v162, f32(0.16666546f));
                        const f32 v166 = fused(v165, v162, f32(0.49999997f));
                        const f32 v167 = fused(v166, v162, f32(1.0f));
                        const f32 v168 = fused(v167, v162, f32(1.0f));
                        const f32 v169 = larger(v154, f32(-252.0f));
                        const f32 v170 = smaller(v169, f32(252.0f));
                        const f32 v171 = fused(v170, f32(0.5f), f32(1.2582912e+07f));
                        const f32 v172 = subtract(v171, f32(1.2582912e+07f));
                        const f32 v173 = add(v172, f32(1.2583039e+07f));
                        const u32 v174 = view<u32>(v173);
                        const u32 v175 = shift_left(v174, 23);
                        const f32 v176 = view<f32>(v175);
                        const f32 v177 = multiply(v168, v176);
                        const f32 v178 = subtract(v170, v172);
                        const f32 v179 = add(v178, f32(1.2583039e+07f));
                        const u32 v180 = view<u32>(v179);
                        const u32 v181 = shift_left(v180, 23);
                        const f32 v182 = view<f32>(v181);
                        const f32 v183 = multiply(v177, v182);
                        f32 v184 = v183;
                        if (__builtin_expect(v143, 0)) {
                            const bool v185 = v11 < f32(1.1754944e-38f);
                            const f32 v186 = multiply(v11, f32(1.6777216e+07f));
                            const f32 v187 = v185 ? v186 : v11;
                            const u32 v188 = view<u32>(v187);
                            const u32 v189 = view<u32>(f32(0.70710677f));
                            const u32 v190 = subtract(v188, v189);
                            const i32 v191 = view<i32>(v190);
                            const i32 v192 = v191 >> 23;
                            const f32 v193 = f32(v192);
                            const f32 v194 = subtract(v193, f32(24.0f));
                            const f32 v195 = v185 ? v194 : v193;
                            const f32 v196 = multiply(v195, f32(0.69314575f));
                            const u32 v197 = view<u32>(v187);
                            const u32 v198 = view<u32>(v192);
                            const u32 v199 = shift_left(v198, 23);
                            const u32 v200 = subtract(v197, v199);
                            const f32 v201 = view<f32>(v200);
                            const f32 v202 = subtract(v201, f32(1.0f));
                            const f32 v203 = add(v201, f32(1.0f));
                            const f32 v204 = divide(f32(1.0f), v203);
                            const f32 v205 = multiply(v202, v204);
                            const f32 v206 = add(v205, v205);
                            const f32 v207 = add(v196, v206);
                            const f32 v208 = multiply(v205, v205);
                            const f32 v209 = multiply(v208, v205);
                            const f32 v210 = multiply(v209, f32(0.6666667f));
                            const f32 v211 = add(v207, v210);
                            const f32 v212 = fused(f32(0.23419517f), v208, f32(0.28547093f));
                            const f32 v213 = fused(v212, v208, f32(0.40000153f));
                            const f32 v214 = fused(v213, v208, f32(-1.9868216e-08f));
                            const f32 v215 = negative(v205);
                            const f32 v216 = fused(v205, f32(-2.0f), v202);
                            const f32 v217 = fused(v215, v202, v216);
                            const f32 v218 = multiply(v217, v204);
                            const f32 v219 = fused(v208, v208, v208);
                            const f32 v220 = fused(v218, v219, v218);
                            const f32 v221 = negative(v208);
                            const f32 v222 = fused(v205, v205, v221);
                            const f32 v223 = negative(v209);
                            const f32 v224 = fused(v208, v205, v223);
                            const f32 v225 = fused(v222, v205, v224);
                            const f32 v226 = negative(v210);
                            const f32 v227 = fused(v209, f32(0.6666667f), v226);
                            const f32 v228 = fused(v225, f32(0.6666667f), v227);
                            const f32 v229 = fused(v220, f32(2.0f), v228);
                            const f32 v230 = fused(v195, f32(1.4286068e-06f), v229);
                            const f32 v231 = subtract(v207, v196);
                            const f32 v232 = subtract(v206, v231);
                            const f32 v233 = subtract(v211, v207);
                            const f32 v234 = subtract(v210, v233);
                            const f32 v235 = add(v232, v234);
                            const f32 v236 = add(v230, v235);
                            const f32 v237 = fused(v209, v214, v236);
                            const f32 v238 = add(v211, v237);
                            const f32 v239 = multiply(v238, v1);
                            const f32 v240 = larger(f32(-129.9651f), v239);
                            const f32 v241 = smaller(f32(129.9651f), v240);
                            const f32 v242 = fused(v241, f32(1.442695f), f32(1.2582912e+07f));
                            const f32 v243 = subtract(v242, f32(1.2582912e+07f));
                            const f32 v244 = fused(v243, f32(-0.69314575f), v241);
                            const f32 v245 = fused(v243, f32(-1.4286068e-06f), v244);
                            const u32 v246 = view<u32>(v239);
                            const u32 v247 = v246 & u32(0x7fffffff);
                            const f32 v248 = view<f32>(v247);
                            const bool v249 = v248 < f32(129.9651f);
                            const f32 v250 = subtract(v238, v211);
                            const f32 v251 = subtract(v237, v250);
                            const f32 v252 = negative(v239);
                            const f32 v253 = fused(v238, v1, v252);
                            const f32 v254 = fused(v251, v1, v253);
                            const f32 v255 = v249 ? v254 : f32(0.0f);
                            const f32 v256 = add(v245, v255);
                            const f32 v257 = fused(f32(0.0013870646f), v256, f32(0.008366259f));
                            const f32 v258 = fused(v257, v256, f32(0.041667435f));
                            const f32 v259 = fused(v258, v256, f32(0.16666546f));
                            const f32 v260 = fused(v259, v256, f32(0.49999997f));
                            const f32 v261 = fused(v260, v256, f32(1.0f));
                            const f32 v262 = fused(v261, v256, f32(1.0f));
                            const f32 v263 = larger(v243, f32(-252.0f));
                            const f32 v264 = smaller(v263, f32(252.0f));
                            const f32 v265 = fused(v264, f32(0.5f), f32(1.2582912e+07f));
                            const f32 v266 = subtract(v265, f32(1.2582912e+07f));
                            const f32 v267 = add(v266, f32(1.2583039e+07f));
                            const u32 v268 = view<u32>(v267);
                            const u32 v269 = shift_left(v268, 23);
                            const f32 v270 = view<f32>(v269);
                            const f32 v271 = multiply(v262, v270);
                            const f32 v272 = subtract(v264, v266);
                            const f32 v273 = add(v272, f32(1.2583039e+07f));
                            const u32 v274 = view<u32>(v273);
                            const u32 v275 = shift_left(v274, 23);
                            const f32 v276 = view<f32>(v275);
                            const f32 v277 = multiply(v271, v276);
                            v184 = v277;
                        }
                        v140 = v184;
                    }
                    const f32 v278 = negative(v140);
                    const f32 v279 = v139 ? v278 : v140;
                    const f32 v280 = v131 ? f32(NOT_A_NUMBER) : v279;
                    const f32 v281 = v121 ? f32(1.0f) : v280;
                    const f32 v282 = v78 ? v110 : v281;
                    v111 = v282;
                }
                v101 = v111;
            }
            v8 = v101;
        }
        v5 = v8;
    }
    const f32 v283 = multiply(array0, v5);
    out0 = v283;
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
