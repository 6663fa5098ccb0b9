/* One group of one row. A last, partial group goes through a buffer. */
INLINE void run_cell(const recurrence *job, const int s, const strip *sums, i64 count, const strip *before, strip *after, char *const *row, i64 group) {
    const int inputs = KINDS[s].inputs, sequences = inputs + KINDS[s].outputs;
    const i64 units = job->stages[s].units, bytes = (units - group * COLUMNS) * sizeof(number);
    const bool is_partial = bytes < sizeof(strip);
    strip buffer[MOST_SEQUENCES];
    char *staged[MOST_SEQUENCES];
    char *const *at = row;
    i64 shift = group * sizeof(strip);
    if (is_partial) {
        for (int k = 0; k < sequences; k++) staged[k] = (char *)&buffer[k];
        for (int k = 0; k < inputs; k++) EACH(2, buffer[k].half[u] = fetch_f32(row[k], sizeof(number), group * COLUMNS + u * LANES, units));
        at = staged, shift = 0;
    }
    apply(s, sums, count, before, after, job->stages[s].groups, at, shift, job->data);
    for (int k = inputs; is_partial && k < sequences; k++) __builtin_memcpy(row[k] + group * sizeof(strip), &buffer[k], bytes);
}

