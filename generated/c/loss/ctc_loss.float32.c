/* Sums over the paths that spell each entry's labels, in log space. A lane is a label, with the
 * blank before it; a task is a batch entry. */
#define WIDEST 4
#include "simd.h"

typedef f32 element;
typedef f32 number;
typedef vf32 vector;

#define NEVER ((number)-__builtin_inf())
#define load load_f32
#define store store_f32
#define splat splat_f32

/* Vectors go in pairs. Rows have room for a pair to overrun them. */
enum { PAIR = 2 * LANES, MARGIN = 32 };
_Static_assert(PAIR <= MARGIN, "the planner's margin is too small");

INLINE void log_add(const vf32 x[2], const vf32 y[2], vf32 z[2]) {
    LET(2, vf32, v1, larger_f32(x[u], y[u]));
    LET(2, vbool, v2, CONVERT(x[u] != x[u], vbool));
    LET(2, vu32, v3, CONVERT(v2[u], vu32));
    LET(2, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(2, vf32, v5, x[u] - y[u]);
    LET(2, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v7, -(vf32)v6[u]);
    LET(2, vbool, v8, CONVERT(v7[u] < splat_f32(-42.28198f), vbool));
    LET(2, vu32, v9, (vu32)(vf32)v4[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(2.910383e-11f), vbool));
    LET(2, vbool, v11, v8[u] & v10[u]);
    LET(2, vf32, v12, larger_f32(v7[u], splat_f32(-42.28198f)));
    LET(2, vf32, v13, larger_f32(splat_f32(-108.824104f), v12[u]));
    LET(2, vf32, v14, fma_f32(v13[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v15, v14[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v16, fma_f32(v15[u], splat_f32(-0.69314575f), v13[u]));
    LET(2, vf32, v17, fma_f32(v15[u], splat_f32(-1.4286068e-06f), v16[u]));
    LET(2, vf32, v18, fma_f32(splat_f32(1.2918046e-12f), v17[u], splat_f32(7.791686e-12f)));
    LET(2, vf32, v19, fma_f32(v18[u], v17[u], splat_f32(3.8805823e-11f)));
    LET(2, vf32, v20, fma_f32(v19[u], v17[u], splat_f32(1.5521931e-10f)));
    LET(2, vf32, v21, fma_f32(v20[u], v17[u], splat_f32(4.6566126e-10f)));
    LET(2, vf32, v22, fma_f32(v21[u], v17[u], splat_f32(9.313226e-10f)));
    LET(2, vf32, v23, fma_f32(v22[u], v17[u], splat_f32(9.313226e-10f)));
    LET(2, vu32, v24, (vu32)v14[u] << 23);
    LET(2, vf32, v25, v23[u] * (vf32)v24[u]);
    LET(2, vf32, v26, splat_f32(1.0f) + v25[u]);
    LET(2, vu32, v27, (vu32)v26[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v28, (vi32)v27[u] >> 23);
    LET(2, vf32, v29, CONVERT(v28[u], vf32));
    LET(2, vu32, v30, (vu32)v28[u] << 23);
    LET(2, vu32, v31, (vu32)v26[u] - v30[u]);
    LET(2, vu32, v32, (vu32)(vf32)v31[u] - (vu32)v26[u]);
    LET(2, vu32, v33, v32[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v34, (vf32)v33[u] - splat_f32(1.0f));
    LET(2, vf32, v35, fma_f32(v25[u], (vf32)v33[u], v34[u]));
    LET(2, vf32, v36, v35[u] + splat_f32(2.0f));
    LET(2, vf32, v37, v35[u] / v36[u]);
    LET(2, vf32, v38, v37[u] * v37[u]);
    LET(2, vf32, v39, fma_f32(splat_f32(0.29870918f), v38[u], splat_f32(0.3997758f)));
    LET(2, vf32, v40, fma_f32(v39[u], v38[u], splat_f32(0.66666776f)));
    LET(2, vf32, v41, -v35[u]);
    LET(2, vf32, v42, fma_f32(v38[u], v40[u], v41[u]));
    LET(2, vf32, v43, fma_f32(v37[u], v42[u], v35[u]));
    LET(2, vf32, v44, fma_f32(v29[u], splat_f32(0.6931472f), v43[u]));
    LET(2, vf32, v45, v44[u]);
    if (__builtin_expect(any(v11[0] | v11[1]), 0)) {
        LET(2, vf32, v46, larger_f32(splat_f32(-108.824104f), v7[u]));
        LET(2, vf32, v47, fma_f32(v46[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
        LET(2, vf32, v48, v47[u] - splat_f32(1.2583069e+07f));
        LET(2, vf32, v49, fma_f32(v48[u], splat_f32(-0.69314575f), v46[u]));
        LET(2, vf32, v50, fma_f32(v48[u], splat_f32(-1.4286068e-06f), v49[u]));
        LET(2, vf32, v51, fma_f32(splat_f32(1.2918046e-12f), v50[u], splat_f32(7.791686e-12f)));
        LET(2, vf32, v52, fma_f32(v51[u], v50[u], splat_f32(3.8805823e-11f)));
        LET(2, vf32, v53, fma_f32(v52[u], v50[u], splat_f32(1.5521931e-10f)));
        LET(2, vf32, v54, fma_f32(v53[u], v50[u], splat_f32(4.6566126e-10f)));
        LET(2, vf32, v55, fma_f32(v54[u], v50[u], splat_f32(9.313226e-10f)));
        LET(2, vf32, v56, fma_f32(v55[u], v50[u], splat_f32(9.313226e-10f)));
        LET(2, vu32, v57, (vu32)v47[u] << 23);
        LET(2, vf32, v58, v56[u] * (vf32)v57[u]);
        EACH(2, v45[u] = select_f32(v11[u], v58[u], v45[u]));
    }
    LET(2, vf32, v59, (vf32)v4[u] + v45[u]);
    EACH(2, z[u] = v59[u]);
}

INLINE void share(const vf32 x[2], vf32 z[2]) {
    LET(2, vbool, v1, CONVERT(x[u] < splat_f32(-103.97208f), vbool));
    LET(2, vf32, v2, smaller_f32(splat_f32(0.0f), x[u]));
    LET(2, vf32, v3, select_f32(v1[u], splat_f32(0.0f), v2[u]));
    LET(2, vf32, v4, larger_f32(splat_f32(-108.824104f), v3[u]));
    LET(2, vf32, v5, fma_f32(v4[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v6, v5[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v4[u]));
    LET(2, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(2, vf32, v9, fma_f32(splat_f32(1.2918046e-12f), v8[u], splat_f32(7.791686e-12f)));
    LET(2, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(3.8805823e-11f)));
    LET(2, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(1.5521931e-10f)));
    LET(2, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(4.6566126e-10f)));
    LET(2, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(9.313226e-10f)));
    LET(2, vf32, v14, fma_f32(v13[u], v8[u], splat_f32(9.313226e-10f)));
    LET(2, vu32, v15, (vu32)v5[u] << 23);
    LET(2, vf32, v16, v14[u] * (vf32)v15[u]);
    LET(2, vf32, v17, select_f32(v1[u], splat_f32(0.0f), v16[u]));
    EACH(2, z[u] = v17[u]);
}

#include "../loops/log_probability.eef6cf7f.h"
enum { CHECK, LOSS, GRADIENT };

typedef struct {
    frames all;
    const int64_t *labels;
    const char *label_lengths;
    number *output;
    int64_t most_labels, label_length_step;
    bool wants_gradient;
} sum_job;

/* One entry's labels. `span` is its blanks, rounded up to whole pairs of vectors. Every array of
 * labels has NEVER before the first and after the last. */
typedef struct {
    const int64_t *labels;
    int64_t count, span, blank;
    mask *may_jump; /* Over blank i, between labels i - 1 and i. */
    number *logits;
} transcript;

/* The log probability of being in each state, less `offset`. Keeping the best of them near 0
 * leaves its digits to the differences, however many frames have gone by. */
typedef struct {
    number *blanks, *labels;
    double offset;
    number peak;
} states;

INLINE int64_t size_of_states(const transcript *text) { return 2 * text->span + LANES; }
INLINE states states_in(number *row, const transcript *text) { return (states){row, row + text->span + LANES}; }

static states start_at(int64_t blank, number *row, const transcript *text) {
    for (int64_t i = 0; i < size_of_states(text); i++) row[i] = NEVER;
    row[blank] = 0;
    return states_in(row, text);
}

/* Takes every path through one more frame, into `row`. Going backward, a blank comes after its
 * label, and `arrived` also gets the states without this frame's own probability. */
INLINE states advance(const transcript *text, frame now, states old, number *row, bool backward, states arrived) {
    states new = states_in(row, text);
    const number shift = old.peak < 0 && old.peak > -0x1p20f ? old.peak : 0;
    const number of_blank = log_probability(now, text->blank);
    const int64_t span = text->span, count = text->count, *labels = text->labels;
    number *logits = text->logits;
    for (int64_t i = 0; i < count; i++) logits[i] = logit(now, labels[i]);
    new.labels[backward ? span - 1 : -1] = NEVER;
    vector peak = splat(NEVER);
    for (int64_t first = 0; first < span; first += PAIR) {
        LET(2, int64_t, i, first + u * LANES);
        LET(2, vector, blank, load(old.blanks + i[u]));
        LET(2, vector, earlier, load(old.labels + i[u] - !backward));
        LET(2, vector, label, load(old.labels + i[u] - backward));
        vector to_blank[2], to_label[2];
        log_add(blank, earlier, to_blank);
        /* All that can reach a blank can reach the label after it, if it may be jumped. */
        LET(2, vector, entering, select_f32((vbool)load(text->may_jump + i[u]), to_blank[u], blank[u]));
        log_add(label, entering, to_label);
        EACH(2, to_blank[u] -= shift; to_label[u] -= shift);
        if (backward) EACH(2, store(arrived.blanks + i[u], to_blank[u]); store(arrived.labels + i[u] - 1, to_label[u]));
        EACH(2, to_blank[u] += of_blank; to_label[u] += load(logits + i[u] - backward) - now.peak - now.log_sum);
        EACH(2, store(new.blanks + i[u], to_blank[u]); store(new.labels + i[u] - backward, to_label[u]));
        EACH(2, peak = larger_f32(larger_f32(to_blank[u], to_label[u]), peak));
    }
    _Pragma("GCC unroll 4") for (int distance = LANES / 2; distance; distance /= 2) peak = larger_f32(swap_f32(peak, distance), peak);
    new.offset = old.offset + shift, new.peak = peak[0];
    return new;
}

/* Takes from one frame's gradient the share of all paths that goes through each state. */
INLINE void subtract_shares(const transcript *text, states before, states after, number offset, number *gradient) {
    vector of_blank = {0};
    for (int64_t first = 0; first < text->span; first += PAIR) {
        LET(2, int64_t, i, first + u * LANES);
        LET(2, vector, blank, load(before.blanks + i[u]) + load(after.blanks + i[u]) + offset);
        LET(2, vector, label, load(before.labels + i[u]) + load(after.labels + i[u]) + offset);
        vector blank_share[2], label_share[2];
        share(blank, blank_share);
        share(label, label_share);
        of_blank += blank_share[0] + blank_share[1];
        EACH(2, store(before.labels + i[u], label_share[u]));
    }
    _Pragma("GCC unroll 4") for (int distance = LANES / 2; distance; distance /= 2) of_blank += swap_f32(of_blank, distance);
    gradient[text->blank] -= of_blank[0];
    for (int64_t i = 0; i < text->count; i++) gradient[text->labels[i]] -= before.labels[i];
}

static void fill(number *first, number *end, number value) {
    if (value == 0) __builtin_memset(first, 0, (end - first) * sizeof *first);
    else while (first < end) *first++ = value;
}

static void sum_entry(void *context, int64_t entry, char *workspace) {
    const sum_job *job = context;
    const frames *all = &job->all;
    const int64_t time = length_at(all->lengths, all->length_step, entry);
    const int64_t count = length_at(job->label_lengths, job->label_length_step, entry), span = PIECES(count + 1, PAIR) * PAIR;
    transcript text = {job->labels + entry * job->most_labels, count, span, all->blank};
    text.may_jump = TAKE(workspace, mask, span);
    text.logits = TAKE(workspace, number, LANES + span) + LANES;
    for (int64_t i = 0; i < span; i++) text.may_jump[i] = -(0 < i && i < count && text.labels[i] != text.labels[i - 1]);
    fill(text.logits - 1, text.logits + span, NEVER);

    /* The gradient needs the states after every frame. The loss takes turns with two rows. */
    const int64_t size = size_of_states(&text), kept = job->wants_gradient ? -1 : 1;
    number *rows = TAKE(workspace, number, (job->wants_gradient ? time + 1 : 2) * size), *spare = TAKE(workspace, number, 3 * size);
    double *offsets = (double *)workspace;
    states at = start_at(0, rows, &text);
    for (int64_t t = 0; t < time; t++) {
        at = advance(&text, frame_at(all, entry, t), at, rows + (t + 1 & kept) * size, false, at);
        offsets[t] = at.offset;
    }
    LET(2, vector, on_blank, splat(at.blanks[count]));
    LET(2, vector, on_label, splat(at.labels[count - 1]));
    vector on_either[2];
    log_add(on_blank, on_label, on_either);
    const double every_path = on_either[0][0] + at.offset;
    if (!job->wants_gradient) {
        job->output[entry] = 0 - every_path;
        return;
    }

    number *gradient = job->output + entry * all->time * all->classes, *padding = gradient + time * all->classes;
    fill(all->normalises ? padding : gradient, gradient + all->time * all->classes, 0);
    if (!__builtin_isfinite(every_path)) {
        fill(gradient, padding, every_path == NEVER ? 0 : __builtin_nan(""));
        return;
    }
    const states arrived = start_at(0, spare + 2 * size, &text);
    at = start_at(count, spare + (time & 1) * size, &text);
    for (int64_t t = time - 1; t >= 0; t--) {
        at = advance(&text, frame_at(all, entry, t), at, spare + (t & 1) * size, true, arrived);
        const states before = states_in(rows + (t + 1) * size, &text);
        subtract_shares(&text, before, arrived, offsets[t] + at.offset - every_path, gradient + t * all->classes);
    }
}

static bool is_malformed(const sum_job *job) {
    const frames *all = &job->all;
    if (has_stray_length(all->lengths, all->length_step, all->batch, all->time)) return true;
    if (has_stray_length(job->label_lengths, job->label_length_step, all->batch, job->most_labels)) return true;
    for (int64_t entry = 0; entry < all->batch; entry++)
        for (int64_t i = 0; i < length_at(job->label_lengths, job->label_length_step, entry); i++) {
            const int64_t label = job->labels[entry * job->most_labels + i];
            if ((uint64_t)label >= (uint64_t)all->classes || label == all->blank) return true;
        }
    return false;
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    char *const *views = data + FRAME_VIEWS;
    const int64_t *own = parameters + FRAME_PARAMETERS, pass = own[2];
    sum_job job = {frames_at(data, parameters), (const int64_t *)views[0], views[1], (number *)views[2], own[0], own[1], pass == GRADIENT};
    if (pass == CHECK) return is_malformed(&job);
    host->parallel(host, sum_entry, &job, job.all.batch);
    return false;
}
