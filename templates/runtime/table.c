/* The table of plans: set-associative, and bounded in entries and in the size of each. The GIL
 * guards it. */

enum { TABLE_SETS = 1024, TABLE_WAYS = 4, LARGEST_KEPT_PLAN = 32 << 10 };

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

static bool keep_plan(plan *made, const int64_t *key, int length) {
    if (made->bytes + length * sizeof *key > LARGEST_KEPT_PLAN) return true;
    if (!(made->key = reserve(made, length, sizeof *key))) return false;
    memcpy(made->key, key, length * sizeof *key);
    made->key_length = length, made->references++;
    uint64_t hash = hash_key(key, length);
    struct entry *set = set_of(hash);
    plan *evicted = set[TABLE_WAYS - 1].plan;
    move_to_front(set, TABLE_WAYS - 1, (struct entry){hash, made});
    if (evicted) release_plan(evicted);
    return true;
}

static void forget_plans(void) {
    for (struct entry *each = table[0]; each < table[0] + TABLE_SETS * TABLE_WAYS; each++) {
        if (each->plan) release_plan(each->plan);
        each->plan = NULL;
    }
}
