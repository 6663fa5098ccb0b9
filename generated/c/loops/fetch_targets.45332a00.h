/* Asks for the lines that a tile will be stored in. */
INLINE void fetch_targets(const convolution *job, const i64 *starts, i64 rows, i64 column) {
    const i64 step = job->given->z_column;
    const uintptr_t z = (uintptr_t)job->data[Z] + column * step;
    if (step == 2) for (i64 r = 0; r < rows; r++) __builtin_prefetch((char *)(z + starts[r]), 1);
    else for (i64 j = 0; j < MIN(COLUMNS, job->given->columns - column); j++) __builtin_prefetch((char *)(z + starts[rows - 1] + j * step + LINE / 2), 1);
}

