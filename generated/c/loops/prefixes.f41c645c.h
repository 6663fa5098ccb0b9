/* Each lane combined with those before it: the upper half of a group takes its lower half's last. */
INLINE state prefixes(state x, bool backward) {
#pragma GCC unroll 4
    for (mask half = 1; half < LANES; half *= 2) {
        const vbool group = lane_numbers() & -2 * half, is_upper = (lane_numbers() & half) != 0;
        const state earlier = shuffled(x, group + (mask)(half - !backward));
        x = combine(select_i64(backward ? ~is_upper : is_upper, earlier, IDENTITY), x);
    }
    return x;
}

