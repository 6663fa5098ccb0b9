/* One cell of any size. The last two moves may overlap. */
INLINE void copy_cell(char *to, const char *from, int64_t cell) {
    if (cell == SIZE) return (void)__builtin_memcpy(to, from, SIZE);
    if (cell > 16 * REGISTER) return (void)__builtin_memcpy(to, from, cell);
    if (cell >= REGISTER) {
        for (int64_t at = 0; at < cell - REGISTER; at += REGISTER) store(to + at, load(from + at));
        return store(to + cell - REGISTER, load(from + cell - REGISTER));
    }
    if (REGISTER > 32 && cell >= 32) {
        __builtin_memcpy(to, from, 32);
        return (void)__builtin_memcpy(to + cell - 32, from + cell - 32, 32);
    }
    if (REGISTER > 16 && cell >= 16) {
        __builtin_memcpy(to, from, 16);
        return (void)__builtin_memcpy(to + cell - 16, from + cell - 16, 16);
    }
    if (REGISTER > 8 && cell >= 8) {
        __builtin_memcpy(to, from, 8);
        return (void)__builtin_memcpy(to + cell - 8, from + cell - 8, 8);
    }
    if (REGISTER > 4 && cell >= 4) {
        __builtin_memcpy(to, from, 4);
        return (void)__builtin_memcpy(to + cell - 4, from + cell - 4, 4);
    }
    if (REGISTER > 2 && cell >= 2) {
        __builtin_memcpy(to, from, 2);
        return (void)__builtin_memcpy(to + cell - 2, from + cell - 2, 2);
    }
}

