static const kind KINDS[] = {
    {0, 0, 1, 7, 2, 1},
};
enum { STAGES = 1, SCALARS = 0, MOST_SEQUENCES = 7 + 2, MOST_PANELS = MAX(0, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    strip output[MOST_SEQUENCES];
    if (s == 0) {
        LET(2, vector, input0, load_f32(at[0] + shift + u * sizeof(vector)));
        LET(2, vector, input1, load_f32(at[1] + shift + u * sizeof(vector)));
        LET(2, vector, input2, load_f32(at[2] + shift + u * sizeof(vector)));
        LET(2, vector, input3, load_f32(at[3] + shift + u * sizeof(vector)));
        LET(2, vector, input4, load_f32(at[4] + shift + u * sizeof(vector)));
        LET(2, vector, input5, load_f32(at[5] + shift + u * sizeof(vector)));
        LET(2, vector, input6, load_f32(at[6] + shift + u * sizeof(vector)));
        cell0(before[0 * groups].half, input0, input1, input2, input3, input4, input5, input6, output[0].half, output[1].half, after[0 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

