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
    const u32 v14 = view<u32>(f32(0.70710677f));
    const u32 v15 = subtract(v13, v14);
    const i32 v16 = view<i32>(v15);
    const i32 v17 = v16 >> 23;
    const f32 v18 = f32(v17);
    const bool v19 = v18 == f32(0.0f);
    const f32 v20 = subtract(v6, f32(2.0f));
    const f32 v21 = add(v20, v11);
    const u32 v22 = view<u32>(v12);
    const u32 v23 = view<u32>(v17);
    const u32 v24 = shift_left(v23, 23);
    const u32 v25 = subtract(v22, v24);
    const f32 v26 = view<f32>(v25);
    const f32 v27 = subtract(v26, f32(1.0f));
    const f32 v28 = v19 ? v21 : v27;
    const f32 v29 = add(v28, f32(2.0f));
    const f32 v30 = divide(v28, v29);
    const f32 v31 = multiply(v30, v30);
    const f32 v32 = fused(f32(0.29870918f), v31, f32(0.3997758f));
    const f32 v33 = fused(v32, v31, f32(0.66666776f));
    const f32 v34 = negative(v28);
    const f32 v35 = fused(v31, v33, v34);
    const f32 v36 = fused(v30, v35, v28);
    const f32 v37 = fused(v18, f32(0.6931472f), v36);
    const f32 v38 = multiply(f32(-2.0f), v37);
    const f32 v39 = root(v38);
    const u32 v40 = add(word0, u32(0x40000000));
    const u32 v41 = v1 ? other : v40;
    const u32 v42 = shift_left(v41, 1);
    const i32 v43 = view<i32>(v42);
    const bool v44 = v43 < i32(0);
    const u32 v45 = u32(-int(v44));
    const u32 v46 = v41 ^ v45;
    const u32 v47 = v46 & u32(0x3fffffff);
    const u32 v48 = v47 >> 9;
    const u32 v49 = view<u32>(f32(1.0f));
    const u32 v50 = v48 | v49;
    const f32 v51 = view<f32>(v50);
    const f32 v52 = subtract(v51, f32(1.0f));
    const u32 v53 = v47 & u32(511);
    const u32 v54 = v53 | v49;
    const f32 v55 = view<f32>(v54);
    const f32 v56 = fused(v55, f32(0.001953125f), f32(-0.0019531249f));
    const f32 v57 = add(v52, v56);
    const f32 v58 = multiply(v57, f32(6.2831855f));
    const f32 v59 = multiply(v58, v58);
    const f32 v60 = multiply(v58, v59);
    const f32 v61 = fused(f32(2.5994661e-06f), v59, f32(-0.00019806842f));
    const f32 v62 = fused(v61, v59, f32(0.00833303f));
    const f32 v63 = fused(v62, v59, f32(-0.16666658f));
    const f32 v64 = fused(v60, v63, v58);
    const f32 v65 = larger(f32(-1.0f), v64);
    const f32 v66 = smaller(f32(1.0f), v65);
    const u32 v67 = view<u32>(v66);
    const u32 v68 = v41 & u32(0x80000000);
    const u32 v69 = v67 ^ v68;
    const f32 v70 = view<f32>(v69);
    const f32 v71 = multiply(v39, v70);
    const f32 v72 = fused(x1, v71, x0);
    z = v72;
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
