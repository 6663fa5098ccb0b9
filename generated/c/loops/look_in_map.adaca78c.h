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
    if (sizeof(key) <= 2) return set->span = (key)-1, true;
    host->parallel(host, measure, set, set->pieces);
    signed_key lowest = set->piece->lowest, highest = set->piece->highest;
    for (int64_t p = 1; p < set->pieces; p++) lowest = MIN(lowest, set->piece[p].lowest), highest = MAX(highest, set->piece[p].highest);
    set->lowest = lowest, set->span = (u64)highest - (u64)lowest;
    return set->span < (u64)set->map_bits;
}

/* For keys that mostly repeat, so that threads seldom write. */
static void mark_new_keys(void *context, int64_t task, char *workspace) {
    const job *set = context;
    const list members = set->members;
    const key lowest = set->lowest;
    u8 *const map = set->map;
    EACH_MEMBER(set, task) {
        const key bit = members.keys[i] - lowest;
        const u8 mark = members.can_match[i] << bit % 8;
        if (mark & ~__atomic_load_n(map + bit / 8, __ATOMIC_RELAXED)) __atomic_fetch_or(map + bit / 8, mark, __ATOMIC_RELAXED);
    }
}

static void fill_map(job *set, const nf_host *host) {
    const list members = set->members;
    const key lowest = set->lowest;
    u8 *const map = __builtin_memset(set->map, 0, (set->span + 1) / 8 + 1);
    if (set->queries.keys && (u64)members.count / REPEATS > set->span) return host->parallel(host, mark_new_keys, set, set->pieces);
    u8 seen_twice = 0;
    /* With no queries to come, one repeat settles the answer. */
    for (int64_t first = 0; first < members.count && (set->queries.keys || !seen_twice); first += TASK)
        IN_FOURS(first, MIN(first + TASK, members.count), (key)(members.keys[i] - lowest), {
            const u8 mark = members.can_match[i] << (spot & 7);
            seen_twice |= map[spot >> 3] & mark;
            map[spot >> 3] |= mark;
        });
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

