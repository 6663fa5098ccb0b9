INLINE whole add_whole(whole sum, number weight, whole x) { return fma_f32(splat_f32(weight), x, sum); }
INLINE few add_few(few sum, number weight, few x) { return sum + weight * x; }
INLINE one add_one(one sum, number weight, one x) { return sum + weight * x; }

INLINE whole read_whole_f32(const char *from) {
    return PART(whole, from, WHOLE_LANES * 4);
}
INLINE void write_whole_f32(char *to, whole x) {
    __builtin_memcpy(to, &x, sizeof x);
}
INLINE few read_few_f32(const char *from) {
    return PART(few, from, FEW_LANES * 4);
}
INLINE void write_few_f32(char *to, few x) {
    __builtin_memcpy(to, &x, sizeof x);
}
INLINE one read_one_f32(const char *from) {
    return PART(one, from, ONE_LANES * 4);
}
INLINE void write_one_f32(char *to, one x) {
    __builtin_memcpy(to, &x, sizeof x);
}

