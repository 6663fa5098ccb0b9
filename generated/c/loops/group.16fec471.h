/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
OUTLINE STEP(state) STEP(group)(char *const x0_at[4], int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    vf32 s0[4];
    STEP(body)(x0, s0);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

