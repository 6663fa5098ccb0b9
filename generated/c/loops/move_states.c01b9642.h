static void move_states(const recurrence *job, bool is_start, i64 top, i64 bottom) {
    for (int s = 0; s < STAGES; s++) {
        const stage *own = &job->stages[s];
        for (i64 r = top; r < bottom; r++)
            for (i64 part = 0; part < KINDS[s].states; part++) {
                const i64 k = KINDS[s].inputs + KINDS[s].outputs + (is_start ? 0 : KINDS[s].states) + part, *step = own->step[k];
                const bool is_cleared = job->plan.clears_empty && !length_of(job, r);
                char *row = own->data[SEQUENCE + k] + r * step[0];
                vector *state = state_of(job, s, is_start ? 0 : job->plan.steps, r)[part * own->groups].half;
                for (i64 v = 0; v < 2 * own->groups; v++)
                    if (!is_start) put_f32(row, step[1], v * LANES, own->units, state[v]);
                    else state[v] = is_cleared ? (vector){0} : fetch_f32(row, step[1], v * LANES, own->units);
            }
    }
}

