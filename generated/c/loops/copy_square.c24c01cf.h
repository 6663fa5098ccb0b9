/* Copies a square of 4 columns, each of them contiguous, to rows that are. */
INLINE void copy_square(char *to, i64 row_step, const char *from, i64 column_step) {
    typedef number square_row __attribute__((vector_size(16)));
    square_row x0_0;
    __builtin_memcpy(&x0_0, from + 0 * column_step, 16);
    HOLD(x0_0);
    square_row x0_1;
    __builtin_memcpy(&x0_1, from + 1 * column_step, 16);
    HOLD(x0_1);
    square_row x0_2;
    __builtin_memcpy(&x0_2, from + 2 * column_step, 16);
    HOLD(x0_2);
    square_row x0_3;
    __builtin_memcpy(&x0_3, from + 3 * column_step, 16);
    HOLD(x0_3);
    const square_row x1_0 = SHUFFLE(x0_0, x0_2, 0, 4, 1, 5);
    const square_row x1_1 = SHUFFLE(x0_0, x0_2, 2, 6, 3, 7);
    const square_row x1_2 = SHUFFLE(x0_1, x0_3, 0, 4, 1, 5);
    const square_row x1_3 = SHUFFLE(x0_1, x0_3, 2, 6, 3, 7);
    const square_row x2_0 = SHUFFLE(x1_0, x1_2, 0, 4, 1, 5);
    const square_row x2_1 = SHUFFLE(x1_0, x1_2, 2, 6, 3, 7);
    const square_row x2_2 = SHUFFLE(x1_1, x1_3, 0, 4, 1, 5);
    const square_row x2_3 = SHUFFLE(x1_1, x1_3, 2, 6, 3, 7);
    __builtin_memcpy(to + 0 * row_step, &x2_0, 16);
    __builtin_memcpy(to + 1 * row_step, &x2_1, 16);
    __builtin_memcpy(to + 2 * row_step, &x2_2, 16);
    __builtin_memcpy(to + 3 * row_step, &x2_3, 16);
}

