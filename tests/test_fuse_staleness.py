"""Whatever a fused function reads may change between calls. These share a few kernels."""

import functools
import gc
import itertools
import math
import pickle
import types
import weakref

import numpy as np
import pytest
from support import assert_same

import ndforge as nf

X = np.arange(4.0)
SCALE = 2.5
TABLE = {"rates": [2.5]}


def helper():
    return SCALE


def other_helper():
    return -7.25


class Model:
    shared = 2.5

    def __init__(self):
        self.own = 2.5

    @property
    def doubled(self):
        return self.own + self.own

    def times_own(self, x):
        return x * self.own

    @nf.fuse
    def fused_method(self, x):
        return x * self.own


def by_global(patch):
    return lambda x: x * SCALE, lambda: patch.setitem(globals(), "SCALE", 3.5)


def by_closure(patch):
    scale = 2.5

    def change():
        nonlocal scale
        scale = 3.5

    return lambda x: x * scale, change


def by_global_of_helper(patch):
    return lambda x: x * helper(), by_global(patch)[1]


def by_helper(patch):
    return lambda x: x * helper(), lambda: patch.setitem(globals(), "helper", other_helper)


def by_code_of_helper(patch):
    return lambda x: x * helper(), lambda: patch.setattr(helper, "__code__", other_helper.__code__)


def by_attribute_of_helper(patch):
    patch.setattr(helper, "scale", 2.5, raising=False)
    helpers = [helper]
    return lambda x: x * helpers[0].scale, lambda: setattr(helper, "scale", 3.5)


def by_comprehension(patch):
    return lambda x: x * sum([SCALE for _ in range(2)]), by_global(patch)[1]


def by_shadowed_builtin(patch):
    return lambda x: x * abs(SCALE), lambda: patch.setitem(globals(), "abs", lambda _: 3.5)


def by_module_attribute(patch):
    return lambda x: x * math.tau, lambda: patch.setattr(math, "tau", 3.5)


def by_nested_container(patch):
    return lambda x: x * TABLE["rates"][0], lambda: TABLE["rates"].insert(0, TABLE["rates"][0] + 1)


def by_default(patch):
    def f(x, scale=2.5 + SCALE):
        return x * scale

    return f, lambda: setattr(f, "__defaults__", (3.5,))


def by_keyword_default(patch):
    def f(x, *, scale=2.5):
        return x * scale

    return f, lambda: f.__kwdefaults__.update(scale=3.5)


def by_attribute(patch):
    config = types.SimpleNamespace(inner=types.SimpleNamespace(scale=2.5))
    return lambda x: x * config.inner.scale, lambda: setattr(config.inner, "scale", 3.5)


def by_class_attribute(patch):
    model = Model()
    return lambda x: x * model.shared, lambda: patch.setattr(Model, "shared", 3.5)


def by_property(patch):
    model = Model()
    return lambda x: x * model.doubled, lambda: setattr(model, "own", 3.5)


def by_bound_method(patch):
    model = Model()
    return model.times_own, lambda: setattr(model, "own", 3.5)


def by_method_called(patch):
    model = Model()
    return lambda x: model.times_own(x), lambda: setattr(model, "own", 3.5)


def by_partial(patch):
    scales = [2.5]
    return functools.partial(lambda s, x: x * s[0], scales), lambda: scales.insert(0, 3.5)


def by_inner_fused_function(patch):
    inner = nf.fuse(lambda x: x * SCALE)
    return lambda x: inner(x), by_global(patch)[1]


def by_array(patch):
    weights = np.ones(4)
    return lambda x: x * weights, lambda: weights.fill(3)


def by_arithmetic_on_array(patch):
    weights = np.ones(4)
    return lambda x: x * (weights / 2 + weights.sum()), lambda: weights.fill(3)


def by_shape_of_array(patch):
    weights = np.arange(4.0)
    return lambda x: x * weights, lambda: weights.resize((4, 1))


def by_large_array(patch):
    weights = np.ones(100_000)
    return lambda x: x * weights[-4:].copy(), lambda: weights.put(-1, 3)


def by_getattr(patch):
    model, name = Model(), "own"
    return lambda x: x * getattr(model, name), lambda: setattr(model, "own", 3.5)


def by_object_passed_on(patch):
    model = Model()
    return lambda x: Model.times_own(model, x), lambda: setattr(model, "own", 3.5)


def by_import(patch):
    def f(x):
        import math as imported

        return x * imported.tau

    return f, by_module_attribute(patch)[1]


TRACED_EVERY_TIME = [by_large_array, by_getattr, by_object_passed_on, by_import]
CHANGES = [change for name, change in list(globals().items()) if name.startswith("by_")]


@pytest.fixture
def traces(monkeypatch):
    from ndforge.fusion import function

    made, trace = [], function.trace
    monkeypatch.setattr(function, "trace", lambda *args: made.append(args) or trace(*args))
    return made


@pytest.mark.parametrize("case", CHANGES, ids=lambda case: case.__name__)
def test_a_change_is_seen(case, monkeypatch, traces):
    f, change = case(monkeypatch)
    fused = nf.fuse(f)
    fused(X), fused(X)
    traces.clear()
    before = fused(X)
    assert len(traces) == (case in TRACED_EVERY_TIME)
    assert_same(before, f(X))
    change()
    assert not np.array_equal(before, f(X))
    assert_same(fused(X), f(X))
    assert_same(fused(X), f(X))


def test_state_that_the_function_changes_itself():
    counter, seen, generator = itertools.count(), [], np.random.default_rng(0)

    def appending(x):
        seen.append(None)
        return x * len(seen)

    for f in (lambda x: x * next(counter), appending, lambda x: x * generator.random()):
        fused = nf.fuse(f)
        assert len({fused(X)[1] for _ in range(4)}) == 4
    fused = nf.fuse(lambda x: x * np.random.random())
    assert len({fused(X)[1] for _ in range(4)}) == 4


def test_a_property_is_read_once_for_each_call():
    class Schedule:
        steps = 0.0

        @property
        def rate(self):
            self.steps += 1
            return self.steps

    schedule = Schedule()
    fused = nf.fuse(lambda x: x * schedule.rate)
    assert [fused(X)[1] for _ in range(3)] == [1, 2, 3]


def test_a_scalar_argument_that_the_function_stores():
    state = types.SimpleNamespace(last=0.5, total=0.0)

    def f(x, now):
        before, state.last = state.last, now
        state.total += now
        return x * before

    fused = nf.fuse(f)
    assert [fused(X, now)[1] for now in (1.5, 2.5, 3.5)] == [0.5, 1.5, 2.5]
    for multiply in (np.multiply, nf.multiply, nf.fuse(lambda x, y: x * y)):
        assert_same(multiply(X, state.total), X * 7.5)
    assert pickle.loads(pickle.dumps(state)).total == 7.5


@pytest.mark.parametrize("counts", [(0, 1, 0, 2), (1, 0, 2, 0)])
def test_an_error_in_scalars_that_the_function_catches(counts):
    def f(x, count):
        try:
            return x * (1 / count)
        except ZeroDivisionError:
            return x * SCALE

    fused = nf.fuse(f)
    for count in counts:
        assert_same(fused(X, count), f(X, count))


def test_numpy_scalars_are_numbers_too(traces):
    def f(x, scale, axis):
        return (x if scale > 0 else x * scale[..., None]).sum(axis, keepdims=True)

    fused = nf.fuse(f)
    for scale in [np.float64(2), np.float64(-2), np.float64(-3), np.True_] * 2:
        assert_same(fused(X, scale, np.int64(0)), f(X, scale, 0))
    traces.clear()
    fused = nf.fuse(lambda x, scale: x * (1 - scale))
    for scale in [*np.float64([2, -3]), *np.int64([2, -3]), np.array(2.0)] * 2:
        assert_same(fused(X, scale), X * (1 - scale))
    assert len(traces) == 3


def test_a_method_sees_its_own_instance():
    first, second = Model(), Model()
    second.own = 3.5
    for model in (first, second, first):
        assert_same(model.fused_method(X), X * model.own)


def test_an_array_that_changes_after_it_is_used():
    def f(x, size, part=slice(None)):
        weights = np.ones(size)
        product = x * weights
        weights[part] *= -1
        return product * weights

    assert_same(nf.fuse(f)(X, 4), f(X, 4))
    for part in (slice(None), slice(1, 3)):
        with pytest.raises(TypeError, match="changed a NumPy array in place"):
            nf.fuse(f)(X[:1], 100_000, part)


def test_a_scalar_that_python_looks_at(traces):
    def f(x, scale, kind="plain"):
        return x * (math.sqrt(scale) if scale > 0 and kind == "plain" else scale)

    fused = nf.fuse(f)
    calls = [(4.0,), (-3.0,), (9.0,), (4.0, "other"), (4,)]
    for arguments in calls * 2:
        assert_same(fused(X, *arguments), f(X, *arguments))
    traces.clear()
    for arguments in calls:
        assert_same(fused(X, *arguments), f(X, *arguments))
    assert not traces


def test_arithmetic_on_scalars_is_pythons_at_every_call(traces):
    def f(x, beta, t):
        return x * ((1 - beta**t) / t + abs(-t) // 2)

    fused = nf.fuse(f)
    for beta, t in [(0.9, 2), (0.5, 3), (0.999, 100)]:
        assert_same(fused(X, beta, t=t), f(X, beta, t))
    assert len(traces) == 1
    with pytest.raises(ZeroDivisionError):
        fused(X, 0.9, t=0)


def test_a_trace_serves_other_sizes_only_where_it_would_be_the_same(traces):
    weights = np.arange(3.0)
    pairs = [((2, 3), (3,)), ((5, 3), (3,)), ((5, 7), (7,)), ((3, 3), (3,)), ((4, 1), (6,))]
    pairs += [((9, 1), (3,)), ((3, 1), (9,)), ((2, 5), (3,)), ((0, 3), (3,))]
    for f, count in [
        (lambda x, y: x * y, 5),
        (lambda x, y: (x * y).sum(0)[:, None] * x.T, None),
        (lambda x, y: x * weights, None),
        (lambda x, y: x[:4] * y, 9),
        (lambda x, y: x * len(x), 9),
    ]:
        fused = nf.fuse(f)
        traces.clear()
        for shapes in pairs:
            x, y = (np.arange(math.prod(shape), dtype=float).reshape(shape) for shape in shapes)
            try:
                expected = f(x, y)
            except ValueError:
                with pytest.raises(ValueError, match="do not broadcast"):
                    fused(x, y)
            else:
                assert_same(fused(x, y), expected)
                assert_same(fused(x, y), expected)
        assert count in (None, len(traces))


def test_a_fused_function_is_freed_with_what_it_captured():
    def make():
        weights = np.ones(4)
        fused = nf.fuse(lambda x: x * weights)
        fused(X)
        return weakref.ref(fused), weakref.ref(weights)

    references = make()
    gc.collect()
    assert [reference() for reference in references] == [None, None]
