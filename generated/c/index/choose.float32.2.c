/* Count of flags */
#define WIDEST 8
#include "simd.h"

typedef struct {
    int64_t count, piece;
    const u8 *flags;
    u64 *bits;
    int64_t *starts; /* How many are set before each piece; then, how many there are in all. */
} job;

/* A bit for each of eight bytes that is not 0. */
INLINE u64 eight_bits(const u8 *flags) {
    const u64 low_bits = 0x7F7F7F7F7F7F7F7F;
    u64 bytes;
    __builtin_memcpy(&bytes, flags, 8);
    return ((((bytes & low_bits) + low_bits) | bytes) & ~low_bits) * 0x0002040810204081 >> 56;
}

static void count_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    int64_t flagged = 0;
    for (int64_t i = task * work.piece, end = MIN(i + work.piece, work.count); i < end; i += 64) {
        u64 word = 0;
        int k = 0;
        if (i + 64 <= end) _Pragma("GCC unroll 8") for (; k < 64; k += 8) word |= eight_bits(work.flags + i + k) << k;
        else {
            for (; i + k + 8 <= end; k += 8) word |= eight_bits(work.flags + i + k) << k;
            for (; i + k < end; k++) word |= (u64)(work.flags[i + k] != 0) << k;
        }
        work.bits[i / 64] = word, flagged += __builtin_popcountll(word);
    }
    work.starts[task + 1] = flagged;
}

/* Writes the total `copies` times, and refuses one over `most`. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {parameters[0], parameters[1], (const u8 *)data[0], (u64 *)data[1], (int64_t *)data[2]};
    const int64_t pieces = PIECES(work.count, work.piece), copies = parameters[2], most = parameters[3];
    host->parallel(host, count_piece, &work, pieces);
    work.starts[0] = 0;
    for (int64_t piece = 0; piece < pieces; piece++) work.starts[piece + 1] += work.starts[piece];
    for (int64_t k = 1; k < copies; k++) work.starts[pieces + k] = work.starts[pieces];
    return work.starts[pieces] > most;
}
