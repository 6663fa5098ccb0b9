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

#define START_OF(set, task) (members.count * (task) / (set)->pieces)
#define EACH_MEMBER(set, task) for (int64_t i = START_OF(set, task), end = START_OF(set, task + 1); i < end; i++)

