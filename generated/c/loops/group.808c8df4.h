/* Folds four vectors of elements, without the lanes that are not `counted`. */
OUTLINE STEP(state) STEP(group)(char *const x0_at[4], vf32 x1_value, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    EACH(4, HOLD(x0[u]));
    LET(4, vf32, x1, x1_value);
    vf32 s0[4];
    vf32 s1[4];
    STEP(body)(x0, x1, s0, s1);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    if (counted) EACH(4, s1[u] = select_f32(counted[u], s1[u], EMPTY.s1));
    LET(4, STEP(state), terms, (STEP(state)){s0[u], s1[u]});
    return STEP(append)(STEP(append)(terms[0], terms[1]), STEP(append)(terms[2], terms[3]));
}

