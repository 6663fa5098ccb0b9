/* any_of(share, is_no_spread, 0, float32) -> bool */
#include <device.h>
#include <teams.h>

enum { ARRAYS = 2, POSITION = ARRAYS, KEPT_AXES = 4, REDUCED_AXES = 1 };
enum { VECTOR = 4, GROUP = 16, ACCESSES = GROUP / VECTOR, SLICES = 1 };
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
    METHOD i64 stride(int k) const { return k == 0 ? 4 : given.reduced.axes[0].stride[k]; }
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
};

template <class State> DEVICE State fold_group(const State (&terms)[CHAINS]) { return join(terms[0], terms[1]); }

/* Step 0: reduces each slice */

DEVICE void step0(const f32 in_x3, bool &t2) {
    const bool v1 = f32(0.0f) <= in_x3;
    const bool v2 = !v1;
    t2 = v2;
}

struct Step0State {
    bool s0;
    DEVICE Step0State empty() { return {bool(0)}; }
};

DEVICE Step0State join(Step0State a, Step0State b) {
    const bool v1 = a.s0 | b.s0;
    return {v1};
}

/* Step 1: computes one value for each slice */

DEVICE void step1(const bool t2, bool &out0) {
    out0 = t2;
}

DEVICE void open(const Arguments &given, i64 index, Slice &slice) {
    slice.is_real = index < given.slices;
    slice.index = slice.is_real ? index : 0;
    i64 offsets[ARRAYS];
    given.kept.locate(slice.index, offsets);
    UNROLLED for (int k = 0; k < ARRAYS; k++) slice.at[k] = given.data[k] + offsets[k];
}

DEVICE void run(const Arguments &given, const Slice &slice) {
    const int gap = ALONE ? VECTOR : members() * VECTOR;
    const bool leads = slice.is_real && member() == 0;
    const i64 start = blockIdx.y * given.piece, end = slice.is_real ? smaller(start + given.piece, given.length) : 0;
    bool t2 = 0;
    {
        Step0State state = Step0State::empty();
        Step0State *const total = (Step0State *)(given.totals + 0 * given.slices) + slice.index;
        Step0State *const partials = (Step0State *)given.partials + slice.index * given.pieces;
        if (given.begin > 0) state = *total;
        else {
            {
                Runs<Step0State> runs;
                if (given.folds) {
                    const i64 count = slice.is_real ? given.pieces : 0;
                    for (i64 k = member(); k < count; k += members()) runs.take(partials[k]);
                } else ROLLED for (i64 first = start + member() * VECTOR; first < end; first += ACCESSES * gap) {
                    const int left = smaller<i64>(end - first, GROUP * members());
                    Pack<f32, VECTOR> in_x3[ACCESSES];
                    Cursor source(given, first);
                    UNROLLED for (int a = 0; a < ACCESSES; a++, source.advance()) {
                        if (a * gap >= left) continue;
                        in_x3[a].load_aligned(slice.at[0] + source.offsets[0]);
                    }
                    Step0State terms[CHAINS];
                    UNROLLED for (int k = 0; k < CHAINS; k++) terms[k] = Step0State::empty();
                    Cursor cursor(given, first);
                    UNROLLED for (int a = 0; a < ACCESSES; a++, cursor.advance()) {
                        if (a * gap >= left) continue;
                        UNROLLED for (int j = 0; j < VECTOR; j++) {
                            Step0State term, &chain = terms[(a * VECTOR + j) % CHAINS];
                            step0(in_x3[a][j], term.s0);
                            chain = a * VECTOR + j < CHAINS ? term : join(chain, term);
                        }
                    }
                    runs.take(fold_group(terms));
                }
                state = runs.total();
                if (!ALONE) state = fold_team(state);
            }
            if (given.pieces > 1) {
                if (leads && given.folds) *total = state;
                else if (leads) partials[blockIdx.y] = state;
                if (!given.folds) return;
            }
        }
        t2 = state.s0;
    }
    {
        bool out0;
        step1(t2, out0);
        if (leads && blockIdx.y == 0) store<flag>(slice.at[1], 0, out0);
    }
}

KERNEL(reduce, Arguments, 512, 2) {
    Slice slices[SLICES];
    const i64 first = i64(blockIdx.x) * SLICES * teams_in_block() + team_in_block();
    UNROLLED for (int k = 0; k < SLICES; k++) open(given, first + k * teams_in_block(), slices[k]);
    UNROLLED for (int k = 0; k < SLICES; k++) run(given, slices[k]);
}
