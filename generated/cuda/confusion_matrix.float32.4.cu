/* Sorts by one byte of int64 keys */
#include <device.h>
#include <teams.h>

enum { DIGITS = 256, CHUNK = 1024, WARPS = 8 };

struct Arguments {
    const i64 *keys, *places; /* There are no places in the first pass. */
    i64 *sorted_keys, *sorted_places;
    i64 *table; /* For each digit and chunk: a count, and then the sum up to there. */
    i64 count, chunks, shift;
};

/* DIGITS past the end. */
DEVICE u32 digit_at(const Arguments &given, i64 i) { return i < given.count ? given.keys[i] >> given.shift & (DIGITS - 1) : DIGITS; }

KERNEL(count_digits, Arguments, 32 * WARPS) {
    __shared__ u32 all_counts[WARPS][DIGITS + 1];
    u32 *counts = all_counts[threadIdx.x / 32];
    const i64 chunk = thread_number() / 32;
    if (chunk >= given.chunks) return;
    for (int digit = lane(); digit <= DIGITS; digit += 32) counts[digit] = 0;
    __syncwarp();
    for (int k = lane(); k < CHUNK; k += 32) atomicAdd(&counts[digit_at(given, chunk * CHUNK + k)], 1u);
    __syncwarp();
    for (int digit = lane(); digit < DIGITS; digit += 32) given.table[digit * given.chunks + chunk] = counts[digit];
}

KERNEL(deal_keys, Arguments, 32 * WARPS) {
    __shared__ i64 all_next[WARPS][DIGITS];
    i64 *next = all_next[threadIdx.x / 32];
    const i64 chunk = thread_number() / 32;
    if (chunk >= given.chunks) return;
    for (int digit = lane(); digit < DIGITS; digit += 32) next[digit] = digit || chunk ? given.table[digit * given.chunks + chunk - 1] : 0;
    for (i64 first = chunk * CHUNK; first < smaller((chunk + 1) * CHUNK, given.count); first += 32) {
        const i64 i = first + lane();
        const u32 digit = digit_at(given, i), alike = __match_any_sync(WHOLE_WARP, digit);
        const int rank = __popc(alike & ((1u << lane()) - 1));
        __syncwarp();
        const i64 to = digit < DIGITS ? next[digit] + rank : 0;
        __syncwarp();
        if (digit == DIGITS) continue;
        if (rank == 0) next[digit] += __popc(alike);
        given.sorted_keys[to] = given.keys[i];
        given.sorted_places[to] = given.places ? given.places[i] : i;
    }
}
