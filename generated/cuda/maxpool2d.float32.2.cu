/* peak(float32) over windows */
#include <device.h>

typedef int Place;
constexpr bool IS_ONE_RUN = true, IS_ALIGNED = false;
enum { ARRAYS = 2, VECTOR = 1, AT_ONCE = 4, RUN = 32 };

struct Axis {
    i64 cells, windows, taps, padding;
    Divisor targets, stride, dilation;
    Divisor window_step, tap_step; /* Between the windows that share a cell. */
};

/* Along one axis: a target's first source and its tap, how many it has, and the steps between. */
struct Reach { Place source, tap, count, source_step, tap_step, sources; };

DEVICE Reach reach_of_window(const Axis &a, Place window) {
    const Place cells = a.cells, taps = a.taps, dilation = a.dilation.size, start = window * Place(a.stride.size) - Place(a.padding);
    const Place first = start < 0 ? a.dilation.quotient(dilation - 1 - start) : 0;
    const Place end = start + (taps - 1) * dilation < cells ? taps : a.dilation.quotient(larger<Place>(cells - start + dilation - 1, 0));
    return {start + first * dilation, first, larger<Place>(end - first, 0), dilation, 1, cells};
}

struct Arguments {
    char *data[ARRAYS]; /* The inputs, the results, and then any notes on each window. */
    i64 count, length, inner;
    f64 setting;
    Divisor vectors;
    Axis axes[3];
};

/* A thread's planes of any pixel: neighbours if one access can move them, or else spread out. */
struct Planes {
    Place first, gap, inner;

    METHOD Place plane(int j) const { return first + j * gap; }

    template <class T> METHOD void load(Pack<T, VECTOR> &x, const char *array, Place pixel) const {
        const Raw<T> *from = (const Raw<T> *)array + pixel;
        if (IS_ALIGNED) x.load_aligned((const char *)(from + first));
        else UNROLLED for (int j = 0; j < VECTOR; j++) x.set_raw(j, from[smaller(plane(j), inner - 1)]);
    }

    template <class T> METHOD void store(const Pack<T, VECTOR> &z, char *array, Place pixel) const {
        Raw<T> *to = (Raw<T> *)array + pixel;
        if (IS_ALIGNED) z.store_aligned((char *)(to + first));
        else UNROLLED for (int j = 0; j < VECTOR; j++)
            if (plane(j) < inner) to[plane(j)] = z.raw(j);
    }
};

/* Visits a target's sources in C order. `source` is the first element of one. */
struct Walk {
    Place source, position, count;
    Place source_step[3], position_step[3], middle, inner, j = 0, k = 0;

    template <Reach reach_of(const Axis &, Place)> METHOD void start(const Arguments &given, Place target) {
        Place source_unit = given.inner, tap_unit = 1, source_span = 0, tap_span = 0;
        source = 0, position = 0, count = 1;
        UNROLLED for (int a = 2; a >= 0; a--) {
            const Reach along = reach_of(given.axes[a], given.axes[a].targets.peel(target));
            source += along.source * source_unit, position += along.tap * tap_unit, count *= along.count;
            /* A step along an axis also returns to the start of those inside it. */
            source_step[a] = along.source_step * source_unit - source_span, position_step[a] = along.tap_step * tap_unit - tap_span;
            source_span += (along.count - 1) * along.source_step * source_unit, tap_span += (along.count - 1) * along.tap_step * tap_unit;
            source_unit *= along.sources, tap_unit *= Place(given.axes[a].taps);
            if (a) (a == 2 ? inner : middle) = along.count;
        }
        source += target * source_unit;
    }

    METHOD void advance() {
        if (++k < inner) source += source_step[2], position += position_step[2];
        else if (k = 0, ++j < middle) source += source_step[1], position += position_step[1];
        else j = 0, source += source_step[0], position += position_step[0];
    }
};

/* The pass over each window */

struct WindowState { f32 s0[VECTOR]; f32 s1[VECTOR]; };

DEVICE void each_window_term(const f32 in0, f32 &out0, f32 &out1) {
    const u32 v1 = view<u32>(in0);
    const u32 v2 = v1 & u32(0x7fffffff);
    const f32 v3 = view<f32>(v2);
    out0 = v3;
    out1 = in0;
}

DEVICE void each_window_fold(const f32 a0, const f32 a1, const f32 b0, const f32 b1, f32 &out0, f32 &out1) {
    const f32 v1 = add(a0, b0);
    out0 = v1;
    const f32 v2 = larger(a1, b1);
    out1 = v2;
}

/* No identity comes first, since one may stand for a tap that is not in the image. */
DEVICE void extend(WindowState &so_far, const WindowState &later, bool is_first) {
    if (is_first) so_far = later;
    else UNROLLED for (int j = 0; j < VECTOR; j++) each_window_fold(so_far.s0[j], so_far.s1[j], later.s0[j], later.s1[j], so_far.s0[j], so_far.s1[j]);
}

DEVICE void each_window_finish(const f32 in0, const f32 in1, f32 &out0) {
    const bool v1 = in0 != in0;
    const f32 v2 = v1 ? in0 : in1;
    out0 = v2;
}

KERNEL(each_window, Arguments, 256) {
    if (thread_number() >= given.count) return;
    Place target = thread_number();
    const Planes planes = {given.vectors.peel(target) * (IS_ALIGNED ? VECTOR : 1), Place(given.vectors.size), Place(given.inner)};
    Walk walk;
    walk.start<reach_of_window>(given, target);
    WindowState state, runs, run;
    UNROLLED for (int j = 0; j < VECTOR; j++) state.s0[j] = f32(0.0f), state.s1[j] = f32(-INFINITE);
    ROLLED for (Place done = 0; done < walk.count; done += RUN) {
        const int count = smaller<Place>(walk.count - done, RUN);
        ROLLED for (int first = 0; first < count; first += AT_ONCE) {
            Pack<f32, VECTOR> source0[AT_ONCE];
            [[maybe_unused]] Place positions[AT_ONCE];
            UNROLLED for (int u = 0; u < AT_ONCE; u++) {
                if (first + u >= count) continue;
                planes.load(source0[u], given.data[0], walk.source);
                positions[u] = walk.position;
                walk.advance();
            }
            UNROLLED for (int u = 0; u < AT_ONCE; u++) {
                if (first + u >= count) continue;
                WindowState term;
                UNROLLED for (int j = 0; j < VECTOR; j++) each_window_term(source0[u][j], term.s0[j], term.s1[j]);
                extend(run, term, u == 0 && first == 0);
            }
        }
        if (IS_ONE_RUN) {
            state = run;
            break;
        }
        extend(runs, run, done % (RUN * RUN) == 0);
        if ((done + RUN) % (RUN * RUN) == 0 || done + RUN >= walk.count) extend(state, runs, done < RUN * RUN);
    }
    Pack<f32, VECTOR> result1;
    UNROLLED for (int j = 0; j < VECTOR; j++) {
        f32 z1;
        each_window_finish(state.s0[j], state.s1[j], z1);
        result1.set(j, z1);
    }
    planes.store(result1, given.data[1], target * planes.inner);
}
