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

