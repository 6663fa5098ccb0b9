/* First occurrences of uint32 keys */
#define WIDEST 8
#include "simd.h"

typedef u32 key;
enum { TASK = 1 << 13, BATCH = 32, CLEARED = 1 << 15, POSITION_BITS = 44 };

/* A slot is 0, or some bits of its key's hash above its position plus 1. */
#define POSITION_OF(slot) (int64_t)((slot) % (1ULL << POSITION_BITS) - 1)

typedef struct {
    int64_t count, size;
    const key *keys;
    const bool *can_match;
    u64 *slots;
    int64_t *first; /* Until the table is complete: some earlier equal key, or else its own position. */
    bool *is_first;
    u64 seed;
    bool is_shared;
} job;

#include "../loops/scaled.e4a8cb45.h"
static void clear_slots(void *context, int64_t task, char *workspace) {
    const job *work = context;
    __builtin_memset(work->slots + task * CLEARED, 0, MIN(CLEARED, work->size - task * CLEARED) * sizeof(u64));
}

/* Points key i at the equal one in its slot or, if it comes before that one, takes the slot and points that one at it. */
INLINE void offer(const job *work, int64_t i, u64 hashed) {
    const u64 own = hashed << POSITION_BITS | (i + 1);
    for (int64_t at = scaled(hashed, work->size);; at = at + 1 < work->size ? at + 1 : 0) {
        u64 held = __atomic_load_n(work->slots + at, __ATOMIC_RELAXED);
        while (!held || ((held ^ own) >> POSITION_BITS == 0 && work->keys[POSITION_OF(held)] == work->keys[i])) {
            if (held && held < own) return (void)(work->first[i] = POSITION_OF(held));
            if (!work->is_shared) work->slots[at] = own;
            else if (!__atomic_compare_exchange_n(work->slots + at, &held, own, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) continue;
            if (held) work->first[POSITION_OF(held)] = i;
            return;
        }
    }
}

/* A batch's first slots are fetched together, so that their cache misses overlap. */
static void fill_slots(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    for (int64_t i = task * TASK, end = MIN(i + TASK, work.count); i < end; i += BATCH) {
        const int64_t n = MIN(BATCH, end - i);
        u64 hashes[BATCH];
        for (int64_t k = 0; k < n; k++) __builtin_prefetch(work.slots + scaled(hashes[k] = hash(work.keys[i + k], work.seed), work.size));
        for (int64_t k = 0; k < n; k++) work.first[i + k] = i + k;
        for (int64_t k = 0; k < n; k++)
            if (work.can_match[i + k]) offer(&work, i + k, hashes[k]);
    }
}

/* Each thread meets keys in order, so chains are short. */
static void follow_chains(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    for (int64_t i = task * TASK, end = MIN(i + TASK, work.count); i < end; i++) {
        int64_t first = work.first[i];
        for (int64_t earlier; (earlier = __atomic_load_n(work.first + first, __ATOMIC_RELAXED)) != first;) first = earlier;
        if (first != work.first[i]) __atomic_store_n(work.first + i, first, __ATOMIC_RELAXED);
        work.is_first[i] = first == i;
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {parameters[0], parameters[1], (const key *)data[0], (const bool *)data[1], (u64 *)data[2], (int64_t *)data[3], (bool *)data[4]};
    work.seed = seed_from(&work), work.is_shared = host->threads > 1;
    host->parallel(host, clear_slots, &work, PIECES(work.size, CLEARED));
    host->parallel(host, fill_slots, &work, PIECES(work.count, TASK));
    host->parallel(host, follow_chains, &work, PIECES(work.count, TASK));
    return false;
}
