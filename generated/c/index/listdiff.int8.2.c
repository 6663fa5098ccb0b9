/* Set of uint8 keys */
#define WIDEST 8
#include "simd.h"

typedef u8 key;
typedef i8 signed_key;
enum { MOST_PIECES = 16, MOST_BUCKETS = 256, BUCKET = 1 << 11, TASK = 1 << 13, BATCH = 64 };

typedef struct {
    const key *keys;
    const bool *can_match;
    int64_t count;
} list;

typedef struct {
    int64_t slots_per_key, map_bits, workspace_slots;
    list members, queries;
    bool *z;
    key *dealt, *slots; /* 0 is an empty slot, so the key 0 is kept apart. */
    u8 *map;
    u64 seed, lowest, span;
    int64_t pieces, buckets, zeros;
    bool has_repeat;
    int64_t starts[MOST_BUCKETS + 1];
    struct {
        _Alignas(128) int64_t next[MOST_BUCKETS], zeros;
        signed_key lowest, highest;
    } piece[MOST_PIECES];
} job;

#define EACH_MEMBER(set, task) \
    for (int64_t i = members.count * (task) / (set)->pieces, end = members.count * ((task) + 1) / (set)->pieces; i < end; i++)

/* Keys as bits */

static void measure(void *context, int64_t task, char *workspace) {
    job *set = context;
    const list members = set->members;
    signed_key lowest = members.keys[0], highest = lowest;
    EACH_MEMBER(set, task) {
        lowest = MIN(lowest, (signed_key)members.keys[i]), highest = MAX(highest, (signed_key)members.keys[i]);
        if (i % BATCH == 0 && (u64)highest - (u64)lowest >= (u64)set->map_bits) break;
    }
    set->piece[task].lowest = lowest, set->piece[task].highest = highest;
}

static bool fits_map(job *set, const nf_host *host) {
    if (!set->members.count) return true;
    host->parallel(host, measure, set, set->pieces);
    signed_key lowest = set->piece->lowest, highest = set->piece->highest;
    for (int64_t p = 1; p < set->pieces; p++) lowest = MIN(lowest, set->piece[p].lowest), highest = MAX(highest, set->piece[p].highest);
    set->lowest = lowest, set->span = (u64)highest - (u64)lowest;
    return set->span < (u64)set->map_bits;
}

static void fill_map(job *set) {
    const list members = set->members;
    const key lowest = set->lowest;
    u8 *const map = __builtin_memset(set->map, 0, (set->span + 1) / 8 + 1);
    u8 seen_twice = 0;
    for (int64_t i = 0; i < members.count; i++) {
        const key bit = members.keys[i] - lowest;
        const u8 mark = members.can_match[i] << bit % 8;
        seen_twice |= map[bit / 8] & mark;
        map[bit / 8] |= mark;
    }
    set->has_repeat = seen_twice;
}

/* The bit after the last is clear, and stands for every key outside the map. */
static void look_in_map(void *context, int64_t task, char *workspace) {
    const job *set = context;
    const list queries = set->queries;
    const u64 lowest = set->lowest, outside = set->span + 1;
    const u8 *map = set->map;
    bool *z = set->z;
    for (int64_t i = task * TASK, end = MIN(i + TASK, queries.count); i < end; i++) {
        const u64 bit = MIN((key)(queries.keys[i] - lowest), outside);
        z[i] = !(map[bit / 8] >> bit % 8 & queries.can_match[i]);
    }
}

/* Keys in tables */

INLINE u64 hash(key x, u64 seed) {
    const u64 mixed = (x ^ seed) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
}

/* Addresses differ from run to run, so no fixed input can make every key collide. */
INLINE u64 seed_from(const void *address) { return (uintptr_t)address * 0xA0761D6478BD642F; }

/* From 0 up to `size`, by the top bits. */
INLINE int64_t scaled(u64 hashed, int64_t size) { return (unsigned __int128)hashed * (u64)size >> 64; }

/* The top eight bits choose the bucket, and the rest a slot in its table. */
INLINE int64_t bucket_of(u64 hashed, int64_t buckets) { return hashed >> 56 & (buckets - 1); }
INLINE int64_t home_of(u64 hashed, int64_t size) { return scaled(hashed << 8, size); }

/* A table has `slots_per_key` homes for each key, room for all to spill past them, and an end. */
INLINE key *table_of(const job *set, int64_t bucket) { return set->slots + set->starts[bucket] * (set->slots_per_key + 1) + bucket; }

/* Counts a piece's keys for each bucket or, once `next` says where they go, moves them there. */
INLINE void deal(job *set, int64_t task, bool moves) {
    const list members = set->members;
    const u64 seed = set->seed;
    const int64_t buckets = set->buckets;
    key *dealt = set->dealt;
    int64_t *next = set->piece[task].next, zeros = 0;
    if (!moves) __builtin_memset(next, 0, buckets * sizeof *next);
    EACH_MEMBER(set, task) {
        const key x = members.keys[i];
        if (!members.can_match[i] || (!x && ++zeros)) continue;
        const int64_t at = next[bucket_of(hash(x, seed), buckets)]++;
        if (moves) dealt[at] = x;
    }
    set->piece[task].zeros = zeros;
}

static void count_keys(void *context, int64_t task, char *workspace) { deal(context, task, false); }
static void move_keys(void *context, int64_t task, char *workspace) { deal(context, task, true); }

/* The slot of x, or the empty one where it belongs. One branch, since neither can be predicted. */
INLINE key *probe(key *slot, key x) {
    while (MIN(*slot, (key)(*slot ^ x))) slot++;
    return slot;
}

static void fill_table(void *context, int64_t bucket, char *workspace) {
    job *set = context;
    const int64_t start = set->starts[bucket], count = set->starts[bucket + 1] - start;
    const int64_t homes = count * set->slots_per_key, size = homes + count + 1;
    const u64 seed = set->seed;
    const key *keys = set->dealt + start;
    /* With no queries to come, the table need not be kept. */
    key *table = !set->queries.keys && size <= set->workspace_slots ? (key *)workspace : table_of(set, bucket);
    __builtin_memset(table, 0, size * sizeof *table);
    key repeated = 0;
    for (int64_t i = 0; i < count; i++) {
        key *slot = probe(table + home_of(hash(keys[i], seed), homes), keys[i]);
        repeated |= *slot;
        *slot = keys[i];
    }
    if (repeated) __atomic_store_n(&set->has_repeat, true, __ATOMIC_RELAXED);
}

static void fill_tables(job *set, const nf_host *host) {
    set->seed = seed_from(set);
    for (set->buckets = 1; set->buckets < MIN(MOST_BUCKETS, set->members.count / BUCKET);) set->buckets *= 2;
    host->parallel(host, count_keys, set, set->pieces);
    int64_t start = set->starts[0] = 0;
    for (int64_t bucket = 0; bucket < set->buckets; set->starts[++bucket] = start)
        for (int64_t p = 0; p < set->pieces; p++) {
            const int64_t count = set->piece[p].next[bucket];
            set->piece[p].next[bucket] = start, start += count;
        }
    for (int64_t p = 0; p < set->pieces; p++) set->zeros += set->piece[p].zeros;
    set->has_repeat = set->zeros > 1;
    host->parallel(host, move_keys, set, set->pieces);
    host->parallel(host, fill_table, set, set->buckets);
}

/* A batch's first slots are fetched together, so that their cache misses overlap. */
static void look_in_tables(void *context, int64_t task, char *workspace) {
    const job *set = context;
    const list queries = set->queries;
    const bool has_zero = set->zeros;
    bool *z = set->z;
    for (int64_t i = task * TASK, end = MIN(i + TASK, queries.count); i < end; i += BATCH) {
        const int64_t n = MIN(BATCH, end - i);
        key *homes[BATCH];
        for (int64_t k = 0; k < n; k++) {
            const u64 hashed = hash(queries.keys[i + k], set->seed);
            const int64_t bucket = bucket_of(hashed, set->buckets), count = set->starts[bucket + 1] - set->starts[bucket];
            homes[k] = table_of(set, bucket) + home_of(hashed, count * set->slots_per_key);
            __builtin_prefetch(homes[k]);
        }
        for (int64_t k = 0; k < n; k++) {
            const key x = queries.keys[i + k];
            z[i + k] = !(queries.can_match[i + k] & (x ? *probe(homes[k], x) != 0 : has_zero));
        }
    }
}

/* Tells whether the members are distinct or, given queries, whether each is absent. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const bool has_queries = parameters[4] >= 0;
    job set;
    __builtin_memset(&set, 0, __builtin_offsetof(job, starts));
    set.slots_per_key = parameters[0], set.map_bits = parameters[1], set.workspace_slots = parameters[2];
    set.z = (bool *)data[0], set.slots = (key *)data[1], set.map = (u8 *)data[1], set.dealt = (key *)data[2];
    set.members = (list){(key *)data[3], (bool *)data[4], parameters[3]};
    if (has_queries) set.queries = (list){(key *)data[5], (bool *)data[6], parameters[4]};
    set.pieces = MIN(PIECES(set.members.count, TASK), MIN(host->threads, MOST_PIECES));

    const bool is_map = fits_map(&set, host);
    is_map ? fill_map(&set) : fill_tables(&set, host);
    if (has_queries) host->parallel(host, is_map ? look_in_map : look_in_tables, &set, PIECES(set.queries.count, TASK));
    else *set.z = !set.has_repeat;
    return false;
}
