/* One stage of one step of at most BAND rows, for the units of some sets. */
INLINE void advance_stage(const recurrence *job, const int s, i64 now, i64 top, i64 bottom, i64 first_set, i64 end_set) {
    const visits *plan = &job->plan;
    const stage *own = &job->stages[s];
    const kind its = KINDS[s];
    const i64 t = plan->is_reversed ? plan->steps - 1 - now : now;
    const i64 first = first_set * its.set, end = MIN(end_set * its.set, own->groups);
    const strip *before[BAND], *fed[BAND];
    strip *after[BAND];
    char *rows[BAND][MOST_SEQUENCES];
    i64 count = 0;
    for (i64 r = top; r < bottom && first < end; r++) {
        before[count] = state_of(job, s, now, r), after[count] = state_of(job, s, now + 1, r);
        fed[count] = state_of(job, feeder_of(s), now + (s > 0), r);
        for (int k = 0; k < its.inputs + its.outputs; k++) rows[count][k] = own->data[SEQUENCE + k] + t * own->step[k][0] + r * own->step[k][1];
        if ((plan->keeps_end ? plan->steps - 1 - t : t) < length_of(job, r)) {
            count++;
            continue;
        }
        for (i64 k = 0, at = first; k < its.states; k++, at += own->groups)
            __builtin_memcpy(after[count] + at, before[count] + at, (end - first) * sizeof(strip));
        for (int k = its.inputs; k < its.inputs + its.outputs; k++)
            __builtin_memset(rows[count][k] + first * sizeof(strip), 0, (MIN(end * COLUMNS, own->units) - first * COLUMNS) * sizeof(number));
    }
    if (its.gates && own->unpacked && count) multiply_in_place(job, s, fed, count, first, MIN(end, own->unpacked));
    for (i64 set = first_set; count && set < end_set; set++) {
        /* Going to and fro starts each step on the weights that are still in cache. */
        const i64 group = (now & 1 ? first_set + end_set - 1 - set : set) * its.set, groups = MIN(its.set, own->groups - group);
        strip room[MOST_PANELS * BAND], *sums = room;
        if (its.gates && group < own->unpacked) sums = sums_of(own, s, group, count);
        else if (its.gates) multiply_states(job, s, sums, fed, count, group, groups);
        for (i64 r = 0; r < count; r++)
            for (i64 g = 0; g < groups; g++) {
                /* The rows of the sequences are too many for the processor to fetch ahead by itself. */
                UNROLLED for (int k = 0; k < its.inputs + its.outputs; k++)
                    __builtin_prefetch(rows[r][k] + MAX(MIN(group + g + (now & 1 ? -its.set : its.set), end - 1), first) * sizeof(strip));
                run_cell(job, s, sums + g * its.gates * count + r, count, before[r] + group + g, after[r] + group + g, rows[r], group + g);
            }
    }
}

static __attribute__((noinline)) void advance(const recurrence *job, int stage, i64 now, i64 top, i64 bottom, i64 first_set, i64 end_set) {
    UNROLLED for (int s = 0; s < STAGES; s++)
        if (s == stage) advance_stage(job, s, now, top, bottom, first_set, end_set);
}

