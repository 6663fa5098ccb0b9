/* A beam search for the likeliest sequences. A lane is a prefix in the beam; a task is a batch entry. */
#define WIDEST 8
#include "simd.h"

typedef f32 element;
typedef f64 number;
typedef vf64 vector;

#define NEVER ((number)-__builtin_inf())
#define load load_f64
#define store store_f64
#define splat splat_f64

/* Vectors go in pairs. Rows have room for a pair to overrun them. */
enum { PAIR = 2 * LANES, MARGIN = 32 };
_Static_assert(PAIR <= MARGIN, "the planner's margin is too small");

INLINE void log_add(const vf64 x[2], const vf64 y[2], vf64 z[2]) {
    LET(2, vf64, v1, larger_f64(x[u], y[u]));
    LET(2, vbool, v2, CONVERT(x[u] != x[u], vbool));
    LET(2, vu64, v3, CONVERT(v2[u], vu64));
    LET(2, vu64, v4, (vu64)v1[u] | v3[u]);
    LET(2, vf64, v5, x[u] - y[u]);
    LET(2, vu64, v6, (vu64)v5[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v7, -(vf64)v6[u]);
    LET(2, vbool, v8, CONVERT(v7[u] < splat_f64(-352.81191490501215), vbool));
    LET(2, vu64, v9, (vu64)(vf64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v10, CONVERT((vf64)v9[u] < splat_f64(2.1497203544214684e-137), vbool));
    LET(2, vbool, v11, v8[u] & v10[u]);
    LET(2, vf64, v12, larger_f64(v7[u], splat_f64(-352.81191490501215)));
    LET(2, vf64, v13, larger_f64(splat_f64(-749.9852493658608), v12[u]));
    LET(2, vf64, v14, fma_f64(v13[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(2, vf64, v15, v14[u] - splat_f64(6755399441056826.0));
    LET(2, vf64, v16, fma_f64(v15[u], splat_f64(-0.6931471805598903), v13[u]));
    LET(2, vf64, v17, fma_f64(v15[u], splat_f64(-5.497923018708371e-14), v16[u]));
    LET(2, vf64, v18, fma_f64(splat_f64(4.347781339226817e-26), v17[u], splat_f64(4.792334078517109e-25)));
    LET(2, vf64, v19, fma_f64(v18[u], v17[u], splat_f64(4.7804420521578594e-24)));
    LET(2, vf64, v20, fma_f64(v19[u], v17[u], splat_f64(4.302375387027218e-23)));
    LET(2, vf64, v21, fma_f64(v20[u], v17[u], splat_f64(3.441911645776783e-22)));
    LET(2, vf64, v22, fma_f64(v21[u], v17[u], splat_f64(2.4093381684630545e-21)));
    LET(2, vf64, v23, fma_f64(v22[u], v17[u], splat_f64(1.445602896652288e-20)));
    LET(2, vf64, v24, fma_f64(v23[u], v17[u], splat_f64(7.228014483220989e-20)));
    LET(2, vf64, v25, fma_f64(v24[u], v17[u], splat_f64(2.891205793294675e-19)));
    LET(2, vf64, v26, fma_f64(v25[u], v17[u], splat_f64(8.673617379884045e-19)));
    LET(2, vf64, v27, fma_f64(v26[u], v17[u], splat_f64(1.734723475976807e-18)));
    LET(2, vf64, v28, fma_f64(v27[u], v17[u], splat_f64(1.734723475976807e-18)));
    LET(2, vu64, v29, (vu64)v14[u] << 52);
    LET(2, vf64, v30, v28[u] * (vf64)v29[u]);
    LET(2, vf64, v31, splat_f64(1.0) + v30[u]);
    LET(2, vu64, v32, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vu64, v33, (vu64)v31[u] + v32[u]);
    LET(2, vu64, v34, v33[u] >> 52);
    LET(2, vu64, v35, v34[u] | (vu64)splat_f64(4503599627370496.0));
    LET(2, vf64, v36, (vf64)v35[u] - splat_f64(4503599627371519.0));
    LET(2, vu64, v37, v33[u] & splat_u64(0xfffffffffffff));
    LET(2, vu64, v38, v37[u] + (vu64)splat_f64(0.7071067811865476));
    LET(2, vu64, v39, (vu64)(vf64)v38[u] - (vu64)v31[u]);
    LET(2, vu64, v40, v39[u] + (vu64)splat_f64(1.0));
    LET(2, vf64, v41, (vf64)v40[u] - splat_f64(1.0));
    LET(2, vf64, v42, fma_f64(v30[u], (vf64)v40[u], v41[u]));
    LET(2, vf64, v43, v42[u] + splat_f64(2.0));
    LET(2, vf64, v44, v42[u] / v43[u]);
    LET(2, vf64, v45, v44[u] * v44[u]);
    LET(2, vf64, v46, fma_f64(splat_f64(0.147957394625273), v45[u], splat_f64(0.1531407529925017)));
    LET(2, vf64, v47, fma_f64(v46[u], v45[u], splat_f64(0.18183563177850418)));
    LET(2, vf64, v48, fma_f64(v47[u], v45[u], splat_f64(0.22222198599798693)));
    LET(2, vf64, v49, fma_f64(v48[u], v45[u], splat_f64(0.2857142874206733)));
    LET(2, vf64, v50, fma_f64(v49[u], v45[u], splat_f64(0.39999999999416536)));
    LET(2, vf64, v51, fma_f64(v50[u], v45[u], splat_f64(0.6666666666666734)));
    LET(2, vf64, v52, -v42[u]);
    LET(2, vf64, v53, fma_f64(v45[u], v51[u], v52[u]));
    LET(2, vf64, v54, fma_f64(v44[u], v53[u], v42[u]));
    LET(2, vf64, v55, fma_f64(v36[u], splat_f64(0.6931471805599453), v54[u]));
    LET(2, vf64, v56, v55[u]);
    if (__builtin_expect(any(v11[0] | v11[1]), 0)) {
        LET(2, vf64, v57, larger_f64(splat_f64(-749.9852493658608), v7[u]));
        LET(2, vf64, v58, fma_f64(v57[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
        LET(2, vf64, v59, v58[u] - splat_f64(6755399441056826.0));
        LET(2, vf64, v60, fma_f64(v59[u], splat_f64(-0.6931471805598903), v57[u]));
        LET(2, vf64, v61, fma_f64(v59[u], splat_f64(-5.497923018708371e-14), v60[u]));
        LET(2, vf64, v62, fma_f64(splat_f64(4.347781339226817e-26), v61[u], splat_f64(4.792334078517109e-25)));
        LET(2, vf64, v63, fma_f64(v62[u], v61[u], splat_f64(4.7804420521578594e-24)));
        LET(2, vf64, v64, fma_f64(v63[u], v61[u], splat_f64(4.302375387027218e-23)));
        LET(2, vf64, v65, fma_f64(v64[u], v61[u], splat_f64(3.441911645776783e-22)));
        LET(2, vf64, v66, fma_f64(v65[u], v61[u], splat_f64(2.4093381684630545e-21)));
        LET(2, vf64, v67, fma_f64(v66[u], v61[u], splat_f64(1.445602896652288e-20)));
        LET(2, vf64, v68, fma_f64(v67[u], v61[u], splat_f64(7.228014483220989e-20)));
        LET(2, vf64, v69, fma_f64(v68[u], v61[u], splat_f64(2.891205793294675e-19)));
        LET(2, vf64, v70, fma_f64(v69[u], v61[u], splat_f64(8.673617379884045e-19)));
        LET(2, vf64, v71, fma_f64(v70[u], v61[u], splat_f64(1.734723475976807e-18)));
        LET(2, vf64, v72, fma_f64(v71[u], v61[u], splat_f64(1.734723475976807e-18)));
        LET(2, vu64, v73, (vu64)v58[u] << 52);
        LET(2, vf64, v74, v72[u] * (vf64)v73[u]);
        EACH(2, v56[u] = select_f64(v11[u], v74[u], v56[u]));
    }
    LET(2, vf64, v75, (vf64)v4[u] + v56[u]);
    EACH(2, z[u] = v75[u]);
}

INLINE void share(const vf64 x[2], vf64 z[2]) {
    LET(2, vbool, v1, CONVERT(x[u] < splat_f64(-745.1332191019412), vbool));
    LET(2, vf64, v2, smaller_f64(splat_f64(0.0), x[u]));
    LET(2, vf64, v3, select_f64(v1[u], splat_f64(0.0), v2[u]));
    LET(2, vf64, v4, larger_f64(splat_f64(-749.9852493658608), v3[u]));
    LET(2, vf64, v5, fma_f64(v4[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(2, vf64, v6, v5[u] - splat_f64(6755399441056826.0));
    LET(2, vf64, v7, fma_f64(v6[u], splat_f64(-0.6931471805598903), v4[u]));
    LET(2, vf64, v8, fma_f64(v6[u], splat_f64(-5.497923018708371e-14), v7[u]));
    LET(2, vf64, v9, fma_f64(splat_f64(4.347781339226817e-26), v8[u], splat_f64(4.792334078517109e-25)));
    LET(2, vf64, v10, fma_f64(v9[u], v8[u], splat_f64(4.7804420521578594e-24)));
    LET(2, vf64, v11, fma_f64(v10[u], v8[u], splat_f64(4.302375387027218e-23)));
    LET(2, vf64, v12, fma_f64(v11[u], v8[u], splat_f64(3.441911645776783e-22)));
    LET(2, vf64, v13, fma_f64(v12[u], v8[u], splat_f64(2.4093381684630545e-21)));
    LET(2, vf64, v14, fma_f64(v13[u], v8[u], splat_f64(1.445602896652288e-20)));
    LET(2, vf64, v15, fma_f64(v14[u], v8[u], splat_f64(7.228014483220989e-20)));
    LET(2, vf64, v16, fma_f64(v15[u], v8[u], splat_f64(2.891205793294675e-19)));
    LET(2, vf64, v17, fma_f64(v16[u], v8[u], splat_f64(8.673617379884045e-19)));
    LET(2, vf64, v18, fma_f64(v17[u], v8[u], splat_f64(1.734723475976807e-18)));
    LET(2, vf64, v19, fma_f64(v18[u], v8[u], splat_f64(1.734723475976807e-18)));
    LET(2, vu64, v20, (vu64)v5[u] << 52);
    LET(2, vf64, v21, v19[u] * (vf64)v20[u]);
    LET(2, vf64, v22, select_f64(v1[u], splat_f64(0.0), v21[u]));
    EACH(2, z[u] = v22[u]);
}

#include "../loops/log_probability.eef6cf7f.h"
enum { NONE = -1, DROPPED_BITS = 53 - 32 };

typedef struct {
    frames all;
    int64_t *sequences, *sequence_lengths;
    element *scores;
    int64_t width, n_best;
    bool is_invalid;
} search_job;

/* Every prefix that was ever in the beam has one node, so equal prefixes are always merged. */
typedef struct {
    int64_t parent, label, first_child, next_sibling, rank;
} node;

/* The prefixes, likeliest first, with the log probability of their paths by how those end. */
typedef struct {
    int64_t count, *nodes;
    number *on_blank, *on_label, *either;
} beam;

/* The prefix of rank `from`, followed by `label` unless that is NONE. Lower `order` wins a tie. */
typedef struct {
    number key;
    int64_t order, from, label;
} candidate;

typedef struct {
    node *nodes;
    int64_t node_count, width, held;
    candidate *heap; /* The `held` best so far; the worst of them is first, once there are `width`. */
    beam now, stayed, next;
    number *log_p, *from_parent;
    int64_t *hopefuls;                  /* The classes that may yet extend a prefix into the beam. */
    int64_t *first_kept, *next_kept;    /* Lists, by rank, of each prefix's children in the beam. */
} search;

/* Rounds to nearest even, to the bits that scores are compared by. */
INLINE number key_of(number score) {
    union { number value; u64 bits; } key = {score};
    key.bits = (key.bits + (1ull << (DROPPED_BITS - 1)) - 1 + (key.bits >> DROPPED_BITS & 1)) >> DROPPED_BITS << DROPPED_BITS;
    return key.value;
}

INLINE bool is_worse(const candidate *a, const candidate *b) { return (a->key < b->key) | ((a->key == b->key) & (a->order > b->order)); }

INLINE void sink(candidate *heap, int64_t count, int64_t at, candidate sinking) {
    for (int64_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count) child += is_worse(heap + child + 1, heap + child);
        if (!is_worse(heap + child, &sinking)) break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void make_heap(candidate *heap, int64_t count) {
    for (int64_t at = count / 2 - 1; at >= 0; at--) sink(heap, count, at, heap[at]);
}

/* What a score must exceed to be worth offering. */
INLINE number bar(const search *s) { return s->held < s->width ? NEVER : s->heap[0].key; }

/* Candidates come in their order, so a tie goes to the one that is held. */
static void offer(search *s, number score, int64_t order, int64_t from, int64_t label) {
    const candidate offered = {key_of(score), order, from, label};
    if (s->held < s->width) {
        s->heap[s->held++] = offered;
        if (s->held == s->width) make_heap(s->heap, s->held);
    } else if (offered.key > s->heap[0].key) sink(s->heap, s->held, 0, offered);
}

INLINE number extended(const search *s, int64_t rank, int64_t label) {
    const bool is_repeat = s->nodes[s->now.nodes[rank]].label == label;
    return (is_repeat ? s->now.on_blank : s->now.either)[rank] + s->log_p[label];
}

static void add_all(number *x, number *y, number *z, int64_t count) {
    for (int64_t k = count; k % PAIR; k++) x[k] = y[k] = NEVER;
    for (int64_t k = 0; k < count; k += PAIR) {
        LET(2, vector, a, load(x + k + u * LANES));
        LET(2, vector, b, load(y + k + u * LANES));
        vector sum[2];
        log_add(a, b, sum);
        EACH(2, store(z + k + u * LANES, sum[u]));
    }
}

/* A prefix stays by a blank or a repeat, and gains the paths that its parent sends it. */
static void offer_stays(search *s, int64_t blank) {
    const beam now = s->now, stayed = s->stayed;
    for (int64_t k = 0; k < now.count; k++) s->first_kept[k] = NONE;
    for (int64_t k = 0; k < now.count; k++) {
        const node *own = s->nodes + now.nodes[k];
        const int64_t parent = own->parent == NONE ? NONE : s->nodes[own->parent].rank;
        stayed.on_blank[k] = now.either[k] + s->log_p[blank];
        stayed.on_label[k] = own->parent == NONE ? NEVER : now.on_label[k] + s->log_p[own->label];
        s->from_parent[k] = parent == NONE ? NEVER : extended(s, parent, own->label);
        if (parent != NONE) s->next_kept[k] = s->first_kept[parent], s->first_kept[parent] = k;
    }
    add_all(stayed.on_label, s->from_parent, stayed.on_label, now.count);
    add_all(stayed.on_blank, stayed.on_label, stayed.either, now.count);
    for (int64_t k = 0; k < now.count; k++)
        if (stayed.either[k] > NEVER) offer(s, stayed.either[k], k, k, NONE);
}

INLINE bool is_kept(const search *s, int64_t rank, int64_t label) {
    for (int64_t k = s->first_kept[rank]; k != NONE; k = s->next_kept[k])
        if (s->nodes[s->now.nodes[k]].label == label) return true;
    return false;
}

/* A class that cannot lift one prefix over the bar cannot lift a less likely one. */
static void offer_extensions(search *s, int64_t classes, int64_t blank) {
    int64_t count = 0, order = s->now.count, *hopefuls = s->hopefuls;
    for (int64_t c = 0; c < classes; c++) hopefuls[count] = c, count += c != blank;
    for (int64_t rank = 0; rank < s->now.count && count; rank++) {
        /* A later prefix may be likelier by less than keys can tell. */
        const number own = s->now.either[rank], most = own + __builtin_fabs(own) / (1ll << (51 - DROPPED_BITS));
        const number least = bar(s);
        int64_t left = 0;
        for (int64_t k = 0; k < count; k++) {
            const int64_t label = hopefuls[left] = hopefuls[k];
            left += most + s->log_p[label] > least;
        }
        count = left;
        for (int64_t k = 0; k < count; k++) {
            const number score = extended(s, rank, hopefuls[k]);
            if (score > bar(s) && !is_kept(s, rank, hopefuls[k])) offer(s, score, order++, rank, hopefuls[k]);
        }
    }
}

static int64_t child_of(search *s, int64_t parent, int64_t label) {
    for (int64_t k = s->nodes[parent].first_child; k != NONE; k = s->nodes[k].next_sibling)
        if (s->nodes[k].label == label) return k;
    s->nodes[s->node_count] = (node){parent, label, NONE, s->nodes[parent].first_child, NONE};
    return s->nodes[parent].first_child = s->node_count++;
}

/* Empties the heap into the next beam, from the last rank up. */
static void keep_the_best(search *s) {
    beam next = s->next;
    if (s->held < s->width) make_heap(s->heap, s->held);
    for (int64_t k = 0; k < s->now.count; k++) s->nodes[s->now.nodes[k]].rank = NONE;
    for (next.count = s->held; s->held;) {
        const int64_t rank = --s->held, from = s->heap[0].from, label = s->heap[0].label;
        sink(s->heap, s->held, 0, s->heap[s->held]);
        if (label == NONE) {
            next.nodes[rank] = s->now.nodes[from], next.either[rank] = s->stayed.either[from];
            next.on_blank[rank] = s->stayed.on_blank[from], next.on_label[rank] = s->stayed.on_label[from];
        } else {
            next.nodes[rank] = child_of(s, s->now.nodes[from], label);
            next.on_blank[rank] = NEVER, next.on_label[rank] = next.either[rank] = extended(s, from, label);
        }
        s->nodes[next.nodes[rank]].rank = rank;
    }
    s->next = s->now, s->now = next;
}

static search search_in(char *space, int64_t width, int64_t classes) {
    const int64_t room = PIECES(width, PAIR) * PAIR;
    search s = {.node_count = 1, .width = width};
    beam *beams[] = {&s.now, &s.stayed, &s.next};
    for (int k = 0; k < 3; k++) {
        number *rows = TAKE(space, number, 3 * room);
        *beams[k] = (beam){1, TAKE(space, int64_t, room), rows, rows + room, rows + 2 * room};
    }
    s.from_parent = TAKE(space, number, room);
    s.first_kept = TAKE(space, int64_t, room);
    s.next_kept = TAKE(space, int64_t, room);
    s.heap = TAKE(space, candidate, width);
    s.log_p = TAKE(space, number, classes);
    s.hopefuls = TAKE(space, int64_t, classes);
    s.nodes = (node *)space;
    s.nodes[0] = (node){NONE, NONE, NONE, NONE, 0};
    s.now.nodes[0] = 0, s.now.on_blank[0] = s.now.either[0] = 0, s.now.on_label[0] = NEVER;
    return s;
}

static void search_entry(void *context, int64_t entry, char *workspace) {
    const search_job *job = context;
    const frames *all = &job->all;
    search s = search_in(workspace, job->width, all->time ? all->classes : 0);
    for (int64_t t = 0; t < length_at(all->lengths, all->length_step, entry); t++) {
        const frame now = frame_at(all, entry, t);
        for (int64_t c = 0; c < all->classes; c++) s.log_p[c] = log_probability(now, c);
        offer_stays(&s, all->blank);
        offer_extensions(&s, all->classes, all->blank);
        keep_the_best(&s);
    }
    for (int64_t rank = 0, place = entry * job->n_best; rank < job->n_best; rank++, place++) {
        const node *last = s.nodes + (rank < s.now.count ? s.now.nodes[rank] : 0);
        int64_t length = 0, *sequence = job->sequences + place * all->time;
        for (const node *at = last; at != s.nodes; at = s.nodes + at->parent) length++;
        job->scores[place] = rank < s.now.count ? s.now.either[rank] : NEVER;
        job->sequence_lengths[place] = length;
        for (int64_t k = length; k < all->time; k++) sequence[k] = 0;
        for (const node *at = last; at != s.nodes; at = s.nodes + at->parent) sequence[--length] = at->label;
    }
}

static void check_entry(void *context, int64_t entry, char *workspace) {
    search_job *job = context;
    const frames *all = &job->all;
    bool is_invalid = false;
    for (int64_t t = 0; t < length_at(all->lengths, all->length_step, entry); t++) {
        const frame now = frame_at(all, entry, t);
        /* Either NaN or +inf would have made the normaliser NaN. */
        if (all->normalises && now.log_sum == now.log_sum) continue;
        for (int64_t c = 0; c < all->classes; c++) is_invalid |= !(logit(now, c) < __builtin_inff());
    }
    if (is_invalid) __atomic_store_n(&job->is_invalid, true, __ATOMIC_RELAXED);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    char *const *views = data + FRAME_VIEWS;
    const int64_t *own = parameters + FRAME_PARAMETERS;
    search_job job = {frames_at(data, parameters), (int64_t *)views[0], (int64_t *)views[2], (element *)views[1], own[0], own[1]};
    if (has_stray_length(job.all.lengths, job.all.length_step, job.all.batch, job.all.time)) return true;
    host->parallel(host, check_entry, &job, job.all.batch);
    if (job.is_invalid) return true;
    host->parallel(host, search_entry, &job, job.all.batch);
    return false;
}
