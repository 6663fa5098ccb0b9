typedef struct { i64 steps, batch, is_reversed, keeps_end, clears_empty, length_step; } visits;

typedef struct {
    char *const *data;
    i64 units, groups, sets, pitch;
    i64 unpacked; /* So many of the first groups have no panels. */
    const i64 *weight_step;
    const i64 (*step)[2]; /* Of a sequence, for time and batch; of a state, for batch and unit. */
} stage;

typedef struct {
    visits plan;
    char *const *data;
    stage stages[STAGES];
    i64 shares, now;
    int current;
    const multipliers *in_place; /* If the weights are read where they lie, but for each stage's last set. */
} recurrence;

INLINE int feeder_of(int s) { return (s ? s : STAGES) - 1; }

/* Each step reads one copy of the state, and writes the other. A spare strip spreads rows over the cache. */
INLINE strip *state_of(const recurrence *job, int s, i64 now, i64 row) {
    return (strip *)job->stages[s].data[STATE] + ((now & 1) * job->plan.batch + row) * (KINDS[s].states * job->stages[s].groups + 1);
}

INLINE i64 length_of(const recurrence *job, i64 row) { return *(const i64 *)(job->data[LENGTHS] + row * job->plan.length_step); }

INLINE i64 share_start(const recurrence *job, i64 count, i64 index) { return count * index / job->shares; }

INLINE strip *panels_of(const stage *own, int s, i64 group) { return (strip *)own->data[PANELS] + (group - own->unpacked) * KINDS[s].gates * own->pitch; }

/* Those of a group that has no panels wait after the last set's. */
INLINE strip *sums_of(const stage *own, int s, i64 group, i64 count) { return panels_of(own, s, own->unpacked + KINDS[s].set) + group * KINDS[s].gates * count; }

static void pack_weights(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    for (int s = 0; s < STAGES; s++) {
        const stage *own = &job->stages[s];
        const i64 *step = own->weight_step, depth = job->stages[feeder_of(s)].units, gates = KINDS[s].gates;
        const i64 first = MAX(share_start(job, own->sets, index) * KINDS[s].set, own->unpacked), end = share_start(job, own->sets, index + 1) * KINDS[s].set;
        for (i64 f = 0; f < KINDS[s].fed && first < end; f++)
            for (i64 g = 0; g < gates; g++)
                pack_panels(panels_of(own, s, first) + g * own->pitch + f * depth, gates * own->pitch,
                            own->data[WEIGHTS] + f * step[0] + g * step[2] + first * COLUMNS * step[3],
                            depth, step[1], MIN(end * COLUMNS, own->units) - first * COLUMNS, step[3]);
    }
}

/* sums[p * count + r] = the fed part of states[r], times panel p of some groups. */
INLINE void multiply_states(const recurrence *job, const int s, strip *sums, const strip **states, i64 count, i64 group, i64 groups) {
    const stage *own = &job->stages[s], *feeder = &job->stages[feeder_of(s)];
    const i64 panels = groups * KINDS[s].gates, pitch = own->pitch;
    const strip *panel = panels_of(own, s, group);
    const int wide = KINDS[s].gates == WIDE - 1 ? WIDE - 1 : WIDE;
    strip part[MOST_PANELS * BAND], *into = sums;
    if (STAGES > 1 && !feeder->units) __builtin_memset(sums, 0, panels * count * sizeof(strip));
    for (i64 f = 0; f < KINDS[s].fed; f++)
        for (i64 start = 0; start < feeder->units; start += 2 * DEPTH, into = part) {
            const i64 depth = MIN(2 * DEPTH, feeder->units - start);
            const strip *b = panel + f * feeder->units + start;
            const char *a[BAND];
            for (i64 r = 0; r < count; r++) a[r] = (const char *)(states[r] + f * feeder->groups) + start * sizeof(number);
            i64 p = 0;
            /* A lone row waits for its weights, so it leaves out half-panels that are only padding. */
            if (count == 1 && panels == wide && own->units - group * COLUMNS <= LANES) {
                for (; p < panels; p++) into[p].half[1] = (vector){0};
                multiply_tile((form){1, wide, 1}, into, a, sizeof(number), b, pitch, depth);
            }
            for (; count == 1 && p + wide <= panels; p += wide)
                multiply_tile((form){1, wide, 2}, into + p, a, sizeof(number), b + p * pitch, pitch, depth);
            for (; p < panels; p++)
                for (i64 r = 0, rows; r < count; r += rows)
                    multiply(rows = tile_rows(count - r), own->units - (group + p / MAX(KINDS[s].gates, 1)) * COLUMNS,
                             into + p * count + r, a + r, sizeof(number), b + p * pitch, depth);
            for (i64 k = 0; into == part && k < panels * count; k++) EACH(2, sums[k].half[u] += part[k].half[u]);
        }
}

/* As `multiply_states`, for groups that have no panels. */
OUTLINE void multiply_in_place(const recurrence *job, int s, const strip **states, i64 count, i64 first, i64 end) {
    const stage *own = &job->stages[s], *feeder = &job->stages[feeder_of(s)];
    const i64 *step = own->weight_step, sweep = SWEEP / count;
    strip part[SWEEP];
    for (i64 g = 0; g < KINDS[s].gates; g++)
        for (i64 group = first; group < end; group += sweep)
            for (i64 f = 0; f < KINDS[s].fed; f++)
                for (i64 start = 0; start < feeder->units; start += 2 * DEPTH) {
                    const i64 groups = MIN(sweep, end - group);
                    const char *a[ROWS], *b = own->data[WEIGHTS] + f * step[0] + start * step[1] + g * step[2] + group * sizeof(strip);
                    for (i64 r = 0; r < count; r++) a[r] = (const char *)(states[r] + f * feeder->groups) + start * sizeof(number);
                    job->in_place->by_rows(count, groups * COLUMNS, part, a, sizeof(number), b, step[1], MIN(2 * DEPTH, feeder->units - start));
                    for (i64 p = 0; p < groups; p++) {
                        strip *sums = sums_of(own, s, group + p, count) + g * count;
                        for (i64 r = 0; r < count; r++) EACH(2, sums[r].half[u] = (f || start ? sums[r].half[u] : (vector){0}) + part[p * count + r].half[u]);
                    }
                }
}

