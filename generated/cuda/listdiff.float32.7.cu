/* Compress of 4-byte elements */
#include <device.h>
#include <teams.h>

typedef u32 Element;
enum { PIECE = 16384, THREADS = 256, WORDS = PIECE / THREADS / 32, AXES = 4 };
enum { NOTHING, TO_LIST, FROM_LIST };

struct Arguments {
    const u32 *bits;
    const i64 *starts;
    Element *x, *list;
    i64 *ranks;
    i64 count, movement, rank, step;
    struct { i64 *coordinates; Divisor extent; } axes[AXES];
};

KERNEL(compress, Arguments, THREADS) {
    const i64 first = i64(blockIdx.x) * PIECE + member() * WORDS * 32;
    u32 words[WORDS];
    Sum<i64> own = {0}, carry = {given.starts[blockIdx.x]};
    UNROLLED for (int w = 0; w < WORDS; w++) own.value += __popc(words[w] = first + w * 32 < given.count ? given.bits[first / 32 + w] : 0);
    const i64 before = scan_team(own, carry).value;

    ROLLED for (u32 owners = __ballot_sync(WHOLE_WARP, own.value != 0); owners; owners &= owners - 1) {
        const int owner = __popc(~owners & (owners - 1));
        i64 next = from_lane(before, owner);
        UNROLLED for (int w = 0; w < WORDS; w++) {
            const u32 word = from_lane(words[w], owner);
            const i64 k = next + __popc(word & ((1u << lane()) - 1));
            i64 i = first + ((owner - lane()) * WORDS + w) * 32 + lane();
            next += __popc(word);
            if (!(word >> lane() & 1)) continue;
            if (given.movement == TO_LIST) given.list[k] = given.x[i];
            if (given.movement == FROM_LIST) given.x[i] = given.list[k];
            if (given.ranks) given.ranks[i] = k;
            ROLLED for (int a = given.rank - 1; a >= 0; a--) given.axes[a].coordinates[k * given.step] = a ? given.axes[a].extent.peel(i) : i;
        }
    }
}
