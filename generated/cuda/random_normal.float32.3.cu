/* Draws float32 by normal. */
#include <device.h>

typedef u32 Word;
typedef f32 Result;
enum { ROWS = 1, IN_BLOCK = 16 / sizeof(Word) };

/* Elements that repeat, or a Python number. */
struct Periodic {
    Scalar first;
    Divisor period;
    template <class T> METHOD Value<T> read(i64 i) const {
        return period.size == 1 ? first.read<T>() : load<T>(first.address, period.peel(i));
    }
};

struct Arguments {
    char *z;
    const bool *only_if;
    i64 count;
    u64 stream;
    Scalar seed;
    Periodic x0;
    Periodic x1;
};

DEVICE void body(const u32 word0, const u32 other, const u32 is_second, const f32 x0, const f32 x1, f32 &z, bool &is_rejected) {
    const bool v1 = is_second == u32(0);
    const u32 v2 = v1 ? word0 : other;
    const u32 v3 = v2 >> 9;
    const u32 v4 = view<u32>(f32(1.0f));
    const u32 v5 = v3 | v4;
    const f32 v6 = view<f32>(v5);
    const f32 v7 = subtract(v6, f32(1.0f));
    const u32 v8 = v2 & u32(511);
    const u32 v9 = v8 | v4;
    const f32 v10 = view<f32>(v9);
    const f32 v11 = fused(v10, f32(0.001953125f), f32(-0.0019531249f));
    const f32 v12 = add(v7, v11);
    const u32 v13 = view<u32>(v12);
    const u32 v14 = view<u32>(f32(1.0f));
    const u32 v15 = view<u32>(f32(0.70710677f));
    const u32 v16 = subtract(v14, v15);
    const u32 v17 = add(v13, v16);
    const u32 v18 = v17 >> 23;
    const u32 v19 = view<u32>(f32(8.388608e+06f));
    const u32 v20 = v18 | v19;
    const f32 v21 = view<f32>(v20);
    const f32 v22 = subtract(v21, f32(8.388735e+06f));
    const bool v23 = v22 == f32(0.0f);
    const f32 v24 = subtract(v6, f32(2.0f));
    const f32 v25 = add(v24, v11);
    const u32 v26 = v17 & u32(0x7fffff);
    const u32 v27 = add(v26, v15);
    const f32 v28 = view<f32>(v27);
    const f32 v29 = subtract(v28, f32(1.0f));
    const f32 v30 = v23 ? v25 : v29;
    const f32 v31 = add(v30, f32(2.0f));
    const f32 v32 = divide(v30, v31);
    const f32 v33 = multiply(v32, v32);
    const f32 v34 = fused(f32(0.29870918f), v33, f32(0.3997758f));
    const f32 v35 = fused(v34, v33, f32(0.66666776f));
    const f32 v36 = negative(v30);
    const f32 v37 = fused(v33, v35, v36);
    const f32 v38 = fused(v32, v37, v30);
    const f32 v39 = fused(v22, f32(0.6931472f), v38);
    const f32 v40 = multiply(f32(-2.0f), v39);
    const f32 v41 = root(v40);
    const u32 v42 = add(word0, u32(0x40000000));
    const u32 v43 = v1 ? other : v42;
    const u32 v44 = shift_left(v43, 1);
    const i32 v45 = view<i32>(v44);
    const bool v46 = v45 < i32(0);
    const u32 v47 = u32(-int(v46));
    const u32 v48 = v43 ^ v47;
    const u32 v49 = v48 & u32(0x3fffffff);
    const u32 v50 = v49 >> 9;
    const u32 v51 = view<u32>(f32(1.0f));
    const u32 v52 = v50 | v51;
    const f32 v53 = view<f32>(v52);
    const f32 v54 = subtract(v53, f32(1.0f));
    const u32 v55 = v49 & u32(511);
    const u32 v56 = v55 | v51;
    const f32 v57 = view<f32>(v56);
    const f32 v58 = fused(v57, f32(0.001953125f), f32(-0.0019531249f));
    const f32 v59 = add(v54, v58);
    const f32 v60 = multiply(v59, f32(6.2831855f));
    const f32 v61 = multiply(v60, v60);
    const f32 v62 = multiply(v60, v61);
    const f32 v63 = fused(f32(2.5994661e-06f), v61, f32(-0.00019806842f));
    const f32 v64 = fused(v63, v61, f32(0.00833303f));
    const f32 v65 = fused(v64, v61, f32(-0.16666658f));
    const f32 v66 = fused(v62, v65, v60);
    const f32 v67 = larger(f32(-1.0f), v66);
    const f32 v68 = smaller(f32(1.0f), v67);
    const u32 v69 = view<u32>(v68);
    const u32 v70 = v43 & u32(0x80000000);
    const u32 v71 = v69 ^ v70;
    const f32 v72 = view<f32>(v71);
    const f32 v73 = multiply(v41, v72);
    const f32 v74 = fused(x1, v73, x0);
    z = v74;
    is_rejected = bool(0);
}

DEVICE void philox(Word (&words)[IN_BLOCK], u64 block, u32 row, u32 stream, u64 seed) {
    u32 x[4] = {u32(block), u32(block >> 32), row, stream}, first = seed, second = seed >> 32;
    UNROLLED for (int r = 0; r < 10; r++, first += 0x9E3779B9, second += 0xBB67AE85) {
        const u64 from_a = low_product(x[0], 0xD2511F53), from_c = low_product(x[2], 0xCD9E8D57);
        x[0] = u32(from_c >> 32) ^ x[1] ^ first, x[1] = from_c;
        x[2] = u32(from_a >> 32) ^ x[3] ^ second, x[3] = from_a;
    }
    memcpy(words, x, sizeof x);
}

KERNEL(draw, Arguments, 256) {
    if (!*given.only_if) return;
    const u64 seed = given.seed.read<u64>();
    FOR_EACH(block, (given.count + IN_BLOCK - 1) / IN_BLOCK) {
        const i64 first = block * IN_BLOCK;
        const int count = smaller<i64>(given.count - first, IN_BLOCK);
        Value<Result> z[IN_BLOCK];
        ROLLED for (int attempt = 0, waiting = (1 << count) - 1; waiting && attempt < 1; attempt++) {
            Word words[ROWS][IN_BLOCK];
            UNROLLED for (int row = 0; row < ROWS; row++) philox(words[row], block, attempt * ROWS + row, given.stream, seed);
            UNROLLED for (int j = 0; j < IN_BLOCK; j++) {
                if (!(waiting >> j & 1)) continue;
                bool is_rejected;
                body(words[0][j], words[0][j ^ 1], j & 1, given.x0.read<f32>(first + j), given.x1.read<f32>(first + j), z[j], is_rejected);
                waiting ^= !is_rejected << j;
            }
        }
        if (count == IN_BLOCK) {
            Pack<Result, IN_BLOCK> run;
            UNROLLED for (int j = 0; j < IN_BLOCK; j++) run.set(j, z[j]);
            run.store_run(given.z + first * SIZE<Result>, SIZE<Result>);
        } else {
            UNROLLED for (int j = 0; j < IN_BLOCK; j++) if (j < count) store<Result>(given.z, first + j, z[j]);
        }
    }
}
