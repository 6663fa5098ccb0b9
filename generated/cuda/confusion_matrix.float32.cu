/* class_counts(int64, uint64) -> int64, int64 */
#include <device.h>
#include <teams.h>

enum { ARRAYS = 4, POSITION = ARRAYS, KEPT_AXES = 4, REDUCED_AXES = 1 };
enum { VECTOR = 1, GROUP = 4, ACCESSES = GROUP / VECTOR, SLICES = 4 };
enum { SAMPLE = 32, CHAINS = 2 };
constexpr bool ALONE = SLICES > 1; /* Short slices have no team, and a thread takes several. */

struct Arguments {
    char *data[ARRAYS];
    i64 slices, length, piece, pieces, begin, folds;
    char *partials, *totals;
    Nest<KEPT_AXES, ARRAYS> kept;
    Nest<REDUCED_AXES, ARRAYS + 1> reduced;
};

/* Visits a thread's accesses in one group. */
struct Cursor {
    const Arguments &given;
    i64 index, offsets[ARRAYS + 1];

    METHOD Cursor(const Arguments &given, i64 first) : given(given), index(first) {
        if (REDUCED_AXES > 1) given.reduced.locate(index, offsets);
        else UNROLLED for (int k = 0; k <= ARRAYS; k++) offsets[k] = index * stride(k);
    }

    /* Known strides become part of each load's instruction. */
    METHOD i64 stride(int k) const { return k == 0 ? 8 : k == 1 ? 8 : given.reduced.axes[0].stride[k]; }
    METHOD i64 position(int j) const { return offsets[POSITION] + j * stride(POSITION); }

    METHOD void advance() {
        const i64 gap = ALONE ? VECTOR : members() * VECTOR;
        if (REDUCED_AXES > 1) given.reduced.locate(index += gap, offsets);
        else UNROLLED for (int k = 0; k <= ARRAYS; k++) offsets[k] += gap * stride(k);
    }
};

struct Slice {
    i64 index;
    bool is_real; /* A thread past the last slice has no elements, but meets its block's barriers. */
    char *at[ARRAYS];
    Pack<i64, VECTOR> in_labels[ACCESSES];
    Pack<u64, VECTOR> in_predictions[ACCESSES];
};

template <class State> DEVICE State fold_group(const State (&terms)[CHAINS]) { return join(terms[0], terms[1]); }

/* Step 0: reduces each slice */

DEVICE void step0(const i64 in_labels, const u64 in_predictions, u64 &t4) {
    const u64 v1 = view<u64>(in_labels);
    const u64 v2 = larger(v1, in_predictions);
    const u64 v3 = smaller(v2, u64(0x20000000));
    const u64 v4 = add(v3, u64(1));
    t4 = v4;
}

struct Step0State {
    u64 s0;
    DEVICE Step0State empty() { return {u64(0)}; }
};

DEVICE Step0State join(Step0State a, Step0State b) {
    const u64 v1 = larger(a.s0, b.s0);
    return {v1};
}

/* Step 1: computes one value for each slice */

DEVICE void step1(const u64 t4, i64 &out0, i64 &out1) {
    const bool v1 = u64(0x20000000) < t4;
    const u64 v2 = v1 ? u64(0) : t4;
    const i64 v3 = view<i64>(v2);
    out0 = v3;
    const i64 v4 = view<i64>(v2);
    out1 = v4;
}

DEVICE void open(const Arguments &given, i64 index, Slice &slice) {
    slice.is_real = index < given.slices;
    slice.index = slice.is_real ? index : 0;
    i64 offsets[ARRAYS];
    given.kept.locate(slice.index, offsets);
    UNROLLED for (int k = 0; k < ARRAYS; k++) slice.at[k] = given.data[k] + offsets[k];
    const int gap = ALONE ? VECTOR : members() * VECTOR, first = ALONE ? 0 : member() * VECTOR;
    const int left = slice.is_real ? given.length - first : 0;
    Cursor source(given, first);
    UNROLLED for (int a = 0; a < ACCESSES; a++, source.advance()) {
        if (a * gap >= left) continue;
        slice.in_labels[a].load_aligned(slice.at[0] + source.offsets[0]);
        slice.in_predictions[a].load_aligned(slice.at[1] + source.offsets[1]);
    }
}

DEVICE void run(const Arguments &given, const Slice &slice) {
    const int gap = ALONE ? VECTOR : members() * VECTOR;
    const bool leads = slice.is_real && member() == 0;
    const i64 first = ALONE ? 0 : member() * VECTOR, end = slice.is_real ? given.length : 0;
    u64 t4 = 0;
    {
        Step0State state = Step0State::empty();
        {
            {
                const int left = smaller<i64>(end - first, GROUP * members());
                Step0State terms[CHAINS];
                UNROLLED for (int k = 0; k < CHAINS; k++) terms[k] = Step0State::empty();
                Cursor cursor(given, first);
                UNROLLED for (int a = 0; a < ACCESSES; a++, cursor.advance()) {
                    if (a * gap >= left) continue;
                    UNROLLED for (int j = 0; j < VECTOR; j++) {
                        Step0State term, &chain = terms[(a * VECTOR + j) % CHAINS];
                        step0(slice.in_labels[a][j], slice.in_predictions[a][j], term.s0);
                        chain = a * VECTOR + j < CHAINS ? term : join(chain, term);
                    }
                }
                state = fold_group(terms);
                if (!ALONE) state = fold_team(state);
            }
        }
        t4 = state.s0;
    }
    {
        i64 out0;
        i64 out1;
        step1(t4, out0, out1);
        if (leads && blockIdx.y == 0) store<i64>(slice.at[2], 0, out0);
        if (leads && blockIdx.y == 0) store<i64>(slice.at[3], 0, out1);
    }
}

KERNEL(reduce, Arguments, 512, 1) {
    Slice slices[SLICES];
    const i64 first = i64(blockIdx.x) * SLICES * teams_in_block() + team_in_block();
    UNROLLED for (int k = 0; k < SLICES; k++) open(given, first + k * teams_in_block(), slices[k]);
    UNROLLED for (int k = 0; k < SLICES; k++) run(given, slices[k]);
}
