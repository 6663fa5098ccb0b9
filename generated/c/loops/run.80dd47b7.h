static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    const nf_operand z1_tile = operands[2];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vu64 x0 = LOAD_OR_SPLAT(u64, x0_tile, at);
        vi64 z0;
        vi64 z1;
        STEP(body)(&x0, &z0, &z1);
        store_i64(z0_tile.data + at * 8, z0);
        store_i64(z1_tile.data + at * 8, z1);
    }
}

