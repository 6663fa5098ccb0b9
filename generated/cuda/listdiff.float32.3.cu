/* Count of flags */
#include <device.h>
#include <teams.h>

enum { PIECE = 16384, THREADS = 256 };

struct Arguments {
    const u8 *flags;
    u32 *bits;
    i64 *counts;
    i64 count;
};

KERNEL(count_flags, Arguments, THREADS) {
    Sum<int> set = {0};
    ROLLED for (i64 first = i64(blockIdx.x) * PIECE, end = smaller(first + PIECE, given.count); first < end; first += 8 * THREADS) {
        u8 flags[8];
        UNROLLED for (int u = 0; u < 8; u++) flags[u] = first + u * THREADS + member() < end ? given.flags[first + u * THREADS + member()] : 0;
        UNROLLED for (int u = 0; u < 8; u++) {
            const i64 i = first + u * THREADS + member();
            const u32 word = __ballot_sync(WHOLE_WARP, flags[u] != 0);
            if (lane() == 0 && i < end) given.bits[i / 32] = word, set.value += __popc(word);
        }
    }
    set = fold_team(set);
    if (member() == 0) given.counts[blockIdx.x] = set.value;
}
