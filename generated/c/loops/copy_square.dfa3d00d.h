/* Copies a square of 2 columns, each of them contiguous, to rows that are. */
INLINE void copy_square(char *to, i64 row_step, const char *from, i64 column_step) {
    typedef number square_row __attribute__((vector_size(16)));
    square_row x0_0;
    __builtin_memcpy(&x0_0, from + 0 * column_step, 16);
    HOLD(x0_0);
    square_row x0_1;
    __builtin_memcpy(&x0_1, from + 1 * column_step, 16);
    HOLD(x0_1);
    const square_row x1_0 = SHUFFLE(x0_0, x0_1, 0, 2);
    const square_row x1_1 = SHUFFLE(x0_0, x0_1, 1, 3);
    __builtin_memcpy(to + 0 * row_step, &x1_0, 16);
    __builtin_memcpy(to + 1 * row_step, &x1_1, 16);
}

