static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[2].data;
    char *s1_at = operands[1].data, *s1_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4), load_f32(s1_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
        store_f32(s1_at + j * 4, total.s1);
    }
}
void shared_step2_along(const nf_operand *operands, const nf_tile *tile) { step2_along(operands, tile); }
void shared_step2_across(const nf_operand *operands, const nf_tile *tile) { step2_across(operands, tile); }
void shared_step2_merge(const nf_operand *operands, const nf_tile *tile) { step2_merge(operands, tile); }
#endif
nf_kernel shared_step2_along, shared_step2_across, shared_step2_merge;

