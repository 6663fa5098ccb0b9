INLINE void step(const job *work, int64_t in_table, int64_t own, bool whole) {
    char *at0 = work->operands[0] + in_table * 4;
    const vf32 x0 = whole ? load_f32(at0) : load_one_f32(at0);
    char *at1 = work->operands[1] + in_table * 4;
    const vf32 x1 = whole ? load_f32(at1) : load_one_f32(at1);
    char *at2 = work->operands[2] + own * 4;
    const vf32 x2 = whole ? load_f32(at2) : load_one_f32(at2);
    vf32 next;
    vf32 z;
    step_body(&x0, &x1, &x2, &next, &z);
    whole ? store_f32(at0, next) : store_one_f32(at0, next);
    whole ? store_f32(work->z + own * 4, z) : store_one_f32(work->z + own * 4, z);
}

INLINE void fetch(const job *work, int64_t in_table) {
    __builtin_prefetch(work->operands[0] + in_table * 4);
    __builtin_prefetch(work->operands[1] + in_table * 4);
}

