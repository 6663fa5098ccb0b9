static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}
void shared_step6_along(const nf_operand *operands, const nf_tile *tile) { step6_along(operands, tile); }
void shared_step6_across(const nf_operand *operands, const nf_tile *tile) { step6_across(operands, tile); }
void shared_step6_merge(const nf_operand *operands, const nf_tile *tile) { step6_merge(operands, tile); }
#endif
nf_kernel shared_step6_along, shared_step6_across, shared_step6_merge;

