INLINE int64_t bucket_of(key x, u64 seed, int64_t buckets) { return rough_hash(x, seed) >> 56 & (buckets - 1); }
INLINE int64_t home_of(key x, u64 seed, int64_t size) { return scaled(hash(x, seed), size); }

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
    IN_FOURS(START_OF(set, task), START_OF(set, task + 1), bucket_of(members.keys[i], seed, buckets), {
        const key x = members.keys[i];
        if (members.can_match[i] && (x || !++zeros)) {
            const int64_t at = next[spot]++;
            if (moves) dealt[at] = x;
        }
    });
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
    if (!set->queries.keys && __atomic_load_n(&set->has_repeat, __ATOMIC_RELAXED)) return;
    /* With no queries to come, the table need not be kept. */
    key *table = !set->queries.keys && size <= set->workspace_slots ? (key *)workspace : table_of(set, bucket);
    __builtin_memset(table, 0, size * sizeof *table);
    key repeated = 0;
    for (int64_t i = 0; i < count; i += BATCH) {
        const int64_t n = MIN(BATCH, count - i);
        key *starts[BATCH];
        _Pragma("GCC unroll 4") for (int64_t k = 0; k < n; k++) starts[k] = table + home_of(keys[i + k], seed, homes);
        /* Most keys find their home empty, which takes no branch. The others probe afterwards. */
        u8 displaced[BATCH];
        int64_t left = 0;
        bool is_taken[BATCH];
        _Pragma("GCC unroll 4") for (int64_t k = 0; k < n; k++) {
            const key held = *starts[k];
            *starts[k] = held | (keys[i + k] & -(key)!held), is_taken[k] = held;
        }
        _Pragma("GCC unroll 4") for (int64_t k = 0; k < n; k++) displaced[left] = k, left += is_taken[k];
        for (const u8 *k = displaced; k < displaced + left; k++) {
            key *slot = probe(starts[*k], keys[i + *k]);
            repeated |= *slot;
            *slot = keys[i + *k];
        }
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
            const key x = queries.keys[i + k];
            const int64_t bucket = bucket_of(x, set->seed, set->buckets), count = set->starts[bucket + 1] - set->starts[bucket];
            homes[k] = table_of(set, bucket) + home_of(x, set->seed, count * set->slots_per_key);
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
    is_map ? fill_map(&set, host) : fill_tables(&set, host);
    if (has_queries) host->parallel(host, is_map ? look_in_map : look_in_tables, &set, PIECES(set.queries.count, TASK));
    else *set.z = !set.has_repeat;
    return false;
}
