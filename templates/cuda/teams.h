/* Teams: threads that work on one slice together. Include device.h first.
 *
 * threadIdx.y is a thread's place in its team, and x and z choose the team. So members are
 * neighbours in a warp where blockDim.x is 1, and otherwise teams are. blockDim.x is a power of two,
 * and blockDim.x * blockDim.y is one too, or else a multiple of 32. Every thread of a block must
 * make the same calls here, and a team that spans warps needs a state of shared memory for each. */

constexpr u32 WHOLE_WARP = 0xFFFFFFFF;

/* A kernel that is written for one shape of block says so first, and its folds are then unrolled. */
#ifndef TEAM_SIDE
#define TEAM_SIDE int(blockDim.x)
#define TEAM_MEMBERS int(blockDim.y)
#define TEAM_ROWS int(blockDim.z)
#endif

DEVICE int member() { return threadIdx.y; }
DEVICE int members() { return TEAM_MEMBERS; }
DEVICE int teams_in_block() { return TEAM_SIDE * TEAM_ROWS; }
DEVICE int place_in_side() { return TEAM_SIDE == 1 ? 0 : threadIdx.x; }
DEVICE int team_in_block() { return threadIdx.z * TEAM_SIDE + place_in_side(); }
DEVICE i64 team_number() { return i64(blockIdx.x) * teams_in_block() + team_in_block(); }
DEVICE int thread_in_block() { return (threadIdx.z * TEAM_MEMBERS + threadIdx.y) * TEAM_SIDE + place_in_side(); }
DEVICE int lane() { return thread_in_block() & 31; }
DEVICE bool spans_warps() { return TEAM_MEMBERS > 1 && TEAM_SIDE * TEAM_MEMBERS > 32; }

/* The x of another lane of the warp. */
template <class State> DEVICE State from_lane(State x, int source) {
    u32 words[(sizeof x + 3) / 4] = {};
    memcpy(words, &x, sizeof x);
    UNROLLED for (int k = 0; k < int(sizeof words / 4); k++) words[k] = __shfl_sync(WHOLE_WARP, words[k], source);
    memcpy(&x, words, sizeof x);
    return x;
}

/* True for the whole team if it is for any member; and perhaps also if it is in another team. */
DEVICE bool in_any(bool condition) { return spans_warps() ? __syncthreads_or(condition) : __any_sync(WHOLE_WARP, condition); }

template <class State> DEVICE const State *share(State x) {
    State *states = (State *)shared_memory();
    __syncthreads();
    states[thread_in_block()] = x;
    __syncthreads();
    return states + threadIdx.z * TEAM_SIDE * TEAM_MEMBERS + place_in_side();
}

/* Joins the members' states in a fixed tree, and gives each of them the same result. */
template <class State> DEVICE State fold_team(State x) {
    if (members() == 1) return x;
    const int side = TEAM_SIDE, span = side * TEAM_MEMBERS;
    for (int gap = side; gap < span && gap < 32; gap *= 2) x = join(x, from_lane(x, lane() ^ gap));
    if (span <= 32) return from_lane(x, (lane() & -span) + place_in_side());
    const State *firsts = share(x);
    x = firsts[0];
    for (int gap = larger(side, 32), k = gap; k < span; k += gap) x = join(x, firsts[k]);
    return x;
}

/* Gives the join of `carry` and the earlier members' states, in order, and adds all to `carry`. */
template <class State> DEVICE State scan_team(State x, State &carry) {
    State before = carry;
    if (members() == 1) {
        carry = join(carry, x);
        return before;
    }
    const int side = TEAM_SIDE, span = side * TEAM_MEMBERS, in_warp = smaller(span, 32), place = lane() % in_warp;
    for (int gap = side; gap < in_warp; gap *= 2) {
        const State earlier = from_lane(x, (lane() - gap) & 31);
        if (place >= gap) x = join(earlier, x);
    }
    const State previous = from_lane(x, (lane() - side) & 31);
    if (span <= 32) {
        carry = join(carry, from_lane(x, (lane() & -span) + span - side + place_in_side()));
    } else {
        const int gap = larger(side, 32), own = member() * side;
        const State *lasts = share(x) + gap - side;
        for (int k = 0; k < span; k += gap) {
            if (k <= own) before = carry;
            carry = join(carry, lasts[k]);
        }
    }
    return place >= side ? join(before, previous) : before;
}
