static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vi32 x1 = LOAD_OR_SPLAT(i32, x1_tile, at);
        const vi32 x2 = LOAD_OR_SPLAT(i32, x2_tile, at);
        vi32 z0;
        STEP(body)(&x0, &x1, &x2, &z0);
        store_i32(z0_tile.data + at * 4, z0);
    }
}

