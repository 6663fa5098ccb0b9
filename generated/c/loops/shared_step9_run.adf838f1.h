static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const nf_operand x7_tile = operands[7];
    const nf_operand x8_tile = operands[8];
    const nf_operand x9_tile = operands[9];
    const nf_operand z0_tile = operands[10];
    const nf_operand z1_tile = operands[11];
    const nf_operand z2_tile = operands[12];
    const nf_operand z3_tile = operands[13];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    const vf32 length2 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vbool x3 = LOAD_OR_SPLAT(bool, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vf32 x6 = LOAD_OR_SPLAT(f32, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        const vf32 x8 = LOAD_OR_SPLAT(f32, x8_tile, at);
        const vf32 x9 = LOAD_OR_SPLAT(f32, x9_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &x8, &x9, &length0, &length1, &length2, &z0, &z1, &z2, &z3);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
    }
}
void shared_step9_run(const nf_operand *operands, const nf_tile *tile) { step9_run(operands, tile); }
#endif
nf_kernel shared_step9_run;

