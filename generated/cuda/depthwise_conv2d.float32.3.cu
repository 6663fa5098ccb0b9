/* add_product(float32) over a stencil */
#include <device.h>

typedef i64 Place;
typedef f32 Element;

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
    const Element *source, *weights, *bias;
    Element *result, *parts;
    i64 band;
    Divisor planes, inner, channels;
    Axis axes[2];
    i64 count;
};

DEVICE void step(const f32 so_far, const f32 x, const f32 w, f32 &z) {
    const f32 v1 = fused(x, w, so_far);
    z = v1;
}

DEVICE void merge(const f32 a, const f32 b, f32 &z) {
    const f32 v1 = add(a, b);
    z = v1;
}

struct State {
    Element value;
    DEVICE State empty() { return {f32(0.0f)}; }
};

DEVICE State join(State a, State b) {
    merge(a.value, b.value, a.value);
    return a;
}

DEVICE State term(Element x, Element w) {
    State one = State::empty();
    step(one.value, x, w, one.value);
    return one;
}

KERNEL(fold, Arguments, 256) {
    FOR_EACH(target, given.count) {
        i64 outer = target;
        const i64 inner = given.inner.peel(outer);
        const Reach across = reach_of_window(given.axes[1], given.axes[1].targets.peel(outer));
        const Reach down = reach_of_window(given.axes[0], given.axes[0].targets.peel(outer));
        i64 plane = outer * given.inner.size + inner;
        const i64 channel = given.channels.peel(plane);
        Runs<State> runs;
        ROLLED for (i64 i = 0; i < down.count; i++) {
            const i64 source = (outer * down.sources + down.source + i * down.source_step) * across.sources + across.source;
            const i64 tap = (down.tap + i * down.tap_step) * given.axes[1].taps + across.tap;
            ROLLED for (i64 j = 0; j < across.count; j++)
                runs.take(term(given.source[(source + j * across.source_step) * given.inner.size + inner],
                               given.weights[(tap + j * across.tap_step) * given.channels.size + channel]));
        }
        given.result[target] = join(runs.total(), State{given.bias[channel]}).value;
    }
}
