/* The table of plans: set-associative, and bounded in entries and in the bytes that the large ones
 * take together, such as those for long lists of arrays. The GIL guards it. */

enum { TABLE_SETS = 1024, TABLE_WAYS = 4, SMALL_PLAN = 32 << 10, LARGE_PLANS = 32 << 20 };

static struct entry {
    uint64_t hash;
    plan *plan;
} table[TABLE_SETS][TABLE_WAYS]; /* The most recently used of each set comes first. */

INLINE uint64_t hash_key(const int64_t *key, int length) {
    uint64_t hash = 0;
    for (int k = 0; k < length; k++) hash = (hash << 7 | hash >> 57) + (uint64_t)key[k] * 0x9E3779B97F4A7C15;
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
}

INLINE struct entry *set_of(uint64_t hash) { return table[(hash >> 32) % TABLE_SETS]; }

INLINE void move_to_front(struct entry *set, int way, struct entry entry) {
    for (; way; way--) set[way] = set[way - 1];
    set[0] = entry;
}

/* The caller releases what this returns. */
INLINE plan *find_plan(const int64_t *key, int length) {
    uint64_t hash = hash_key(key, length);
    struct entry *set = set_of(hash);
    for (int way = 0; way < TABLE_WAYS; way++) {
        plan *found = set[way].plan;
        if (set[way].hash != hash || !found || found->key_length != length) continue;
        if (memcmp(found->key, key, length * sizeof *key)) continue;
        if (way) move_to_front(set, way, set[way]);
        found->references++;
        return found;
    }
    return NULL;
}

static size_t large_bytes;

static void evict(struct entry *entry) {
    if (!entry->plan) return;
    if (entry->plan->bytes > SMALL_PLAN) large_bytes -= entry->plan->bytes;
    release_plan(entry->plan);
    entry->plan = NULL;
}

static void forget_plans_over(size_t bytes) {
    for (int set = 0; set < TABLE_SETS; set++)
        for (struct entry *each = table[set]; each < table[set] + TABLE_WAYS; each++)
            if (each->plan && each->plan->bytes > bytes) evict(each);
}

static bool keep_plan(plan *made, const int64_t *key, int length) {
    if (made->bytes + length * sizeof *key > LARGE_PLANS / 2) return true;
    if (!(made->key = reserve(made, length, sizeof *key))) return false;
    memcpy(made->key, key, length * sizeof *key);
    made->key_length = length, made->references++;
    uint64_t hash = hash_key(key, length);
    struct entry *set = set_of(hash);
    if (made->bytes > SMALL_PLAN) {
        if (large_bytes + made->bytes > LARGE_PLANS) forget_plans_over(SMALL_PLAN);
        large_bytes += made->bytes;
    }
    evict(&set[TABLE_WAYS - 1]);
    move_to_front(set, TABLE_WAYS - 1, (struct entry){hash, made});
    return true;
}
