/* First occurrences of uint32 keys */
#include <device.h>

typedef u32 Key;

struct List {
    const Key *keys;
    const bool *can_match;
    i64 count;
};

struct Arguments {
    u64 *slots; /* A position plus 1, or 0. Fewer than all are used. */
    i64 shift;
    List members, queries;
    i64 *first;
    bool *is_new; /* Whether no member equals it; or, if the queries are the members, no earlier one. */
    i64 are_members;
};

/* The table's address differs from run to run, so no fixed input can make every key collide. */
DEVICE u64 home_of(const Arguments &given, Key x) {
    const u64 mixed = (x ^ u64(given.slots) * 0xA0761D6478BD642Full) * 0x9E3779B97F4A7C15ull;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ull >> given.shift;
}

DEVICE u64 after(const Arguments &given, u64 slot) { return (slot + 1) & (~0ull >> given.shift); }

KERNEL(offer, Arguments, 256) {
    FOR_EACH(i, given.members.count) {
        if (!given.members.can_match[i]) continue;
        const Key x = given.members.keys[i];
        const u64 own = i + 1;
        for (u64 slot = home_of(given, x);; slot = after(given, slot)) {
            /* A stale value does no harm: a slot never changes its key, and its position only falls. */
            u64 held = *(volatile u64 *)(given.slots + slot);
            if (!held && !(held = atomicCAS(given.slots + slot, 0ull, own))) break;
            if (given.members.keys[held - 1] != x) continue;
            if (own < held) atomicMin(given.slots + slot, own);
            break;
        }
    }
}

KERNEL(look_up, Arguments, 256) {
    FOR_EACH(i, given.queries.count) {
        const Key x = given.queries.keys[i];
        u64 slot = home_of(given, x), held = 0;
        if (given.queries.can_match[i])
            while ((held = given.slots[slot]) && given.members.keys[held - 1] != x) slot = after(given, slot);
        given.is_new[i] = !held || (given.are_members && held == u64(i + 1));
        if (given.first) given.first[i] = held ? held - 1 : i;
    }
}
