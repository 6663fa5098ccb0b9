"""`nf.fuse`: its table, its launches, its arguments and its errors."""

import inspect
import math
import pickle
import re
import tracemalloc
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy  # noqa: F401
from itertools import product
from random import Random

import numpy as np
import pytest
import scipy.special
from support import as_tuple, assert_same, output_of, run_python, start_python

import ndforge as nf
from ndforge.codegen.fusion.partition import Partition, recipe_for
from ndforge.codegen.native.kernels import Collector
from ndforge.codegen.plan.recipe import recipe_of
from ndforge.fusion import table
from ndforge.fusion.trace import trace
from ndforge.reference.core.draw import Draw
from ndforge.registry import all_ops

RANDOM = np.random.default_rng(5)
X, Y = RANDOM.standard_normal((2, 6, 20), np.float32)


@nf.fuse
def blend(x, y, share=0.25):
    return (1 - share) * x + share * y


def softmax(x, axis=-1):
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)


def kernels_of(f, *args):
    traced = trace("f", f, args, {})
    recipe_for(traced.graph).plan(traced.call(), None, kernels := Collector())
    return set(kernels)


def assert_close(f, *args, backend="c"):
    with np.errstate(all="ignore"):
        expected = as_tuple(f(*args))
    for actual, wanted in zip(as_tuple(nf.fuse(f)(*args, backend=backend)), expected, strict=True):
        tolerance = 30 * np.finfo(wanted.dtype).eps if wanted.dtype.kind == "f" else 0
        np.testing.assert_allclose(actual, wanted, tolerance, tolerance / 4, strict=True)


# The table


@pytest.mark.parametrize("name", table.UFUNCS)
def test_ufunc(name):
    ufunc = getattr(np, name, None) or getattr(scipy.special, name)
    floats = np.array([0.3, -1.5, 2.5, 0.0, 1.0, 7.25, np.inf, np.nan])
    compared = 0
    for x in (floats, floats.astype("f4"), np.int16([3, 1, 2, 9]), np.array([True, True])):
        operands = [x, np.roll(x, 1), x][: ufunc.nin]
        try:
            with np.errstate(all="ignore"):
                ufunc(*operands)
        except TypeError:
            with pytest.raises(TypeError):
                nf.fuse(lambda *given: ufunc(*given))(*operands)
        else:
            assert_close(lambda *given: ufunc(*given), *operands, backend="reference")
            compared += 1
    assert compared


FUNCTIONS = """
    x.sum(1, "f8"); np.prod(x, axis=0); x.mean((0, 1), keepdims=True); np.var(x, 1, ddof=1)
    np.std(x, correction=1); np.amax(x, 0); x.min(); x.argmax(1); np.argmin(x); (x > 0).all(0)
    np.any(x, axis=1); np.count_nonzero(x, 0); np.ptp(x, 1); np.nansum(np.sqrt(x), axis=0)
    np.linalg.norm(x); np.linalg.norm(x, 1, axis=1); np.add.reduce(x); np.maximum.reduce(x, 1)
    np.where(x, x, 0); np.where(x > 1, 1, 2.5); x.clip(0, 1); np.clip(x, None, x[0])
    np.clip(x, min=0.5); x.round(); np.round(x, 1); np.round(x * 7, -1); np.nan_to_num(x / 0)
    np.zeros_like(x, int); np.ones_like(x); np.astype(x, "i2"); x.copy(); +x; divmod(x, 2)
    x / np.size(x, 1) + len(x) + np.ndim(x); x.astype(np.result_type(x, 1.0)); x.T; x[1:, ::-2]
    np.transpose(x[None], (1, 0, 2)); x[-1, 2]; x[..., 4:1]; x[:, 0].reshape(-1, 1); sum(x)
    np.expand_dims(x, (0, -1)); x[:1].squeeze(); np.squeeze(x[:1, :1], 0); x.swapaxes(0, -1)
    np.nanmean(np.log(x)); np.nanmean(x, 1); np.isclose(x, x[0], 0.5); (x > 0) ** 2
    np.full_like(x, 2.5); np.broadcast_to(x[0], (2, 4)); x.sum().max(-1)
    divmod(7, x * x + 1); (x > 0) << True; np.nan_to_num(x / 0, True, 5, 6, 7)
    np.clip(y := x * 2, 0, 1, out=y) + y; np.nan_to_num(y := np.sqrt(x), copy=False) + y
    deepcopy(x)
    x + [1, 2, 3, 4]; x * np.float64(2); np.add(x, 1, dtype="f8"); np.log10(10.0 ** x.round())
"""


@pytest.mark.parametrize("text", re.split(r";\s+|\n\s+", FUNCTIONS.strip()))
def test_function(text):
    for x in (X[:3, :4] * 3, np.arange(-3, 9, dtype="i4").reshape(3, 4)):
        assert_close(eval(f"lambda x: {text}"), x, backend="reference")


def test_logarithms_of_powers_are_whole():
    tens, twos = 10.0 ** np.arange(-22, 23), 2.0 ** np.arange(-1070, 1020, 47)
    actual = nf.fuse(lambda x, y: (np.log10(x), np.log2(y)))(tens, twos)
    assert_same(actual, (np.log10(tens), np.log2(twos)))


def test_every_op_that_is_a_map_or_a_reduction_fuses():
    simple = [
        op
        for op in all_ops()
        if recipe_of(op.name).lay_out.__qualname__.startswith(("elementwise", "over_slices"))
    ]
    assert len(simple) > 100
    for op in simple:
        given = op.draw(Draw(Random(op.name), op.dtypes[0], most=8))
        settings = {name: x for name, x in given.items() if name not in op.data}
        data = {name: x for name, x in given.items() if name in op.data}
        traced = trace("f", lambda **data: getattr(nf, op.name)(**data, **settings), (), data)  # noqa: B023
        assert traced.specs == list(filter(None, op.resolve(given).outcome.outputs)), op.name
        assert Partition(traced.graph).launches, op.name


# Launches


@pytest.mark.parametrize(
    ("f", "launches"),
    [
        (lambda x, y: (x * y + 1, x - y), 1),
        (lambda x, y: softmax(x * y), 1),
        (lambda x, y: ((x - x.mean(0)) / x.std(0), x.mean(0), y + 1), 1),
        (lambda x, y: (x * y).sum(1) / np.sqrt((x * x).sum(1) * (y * y).sum(1)), 1),
        (lambda x, y: ((x[:, None] - y) ** 2).sum(-1), 1),
        (lambda x, y: x - x.max(1)[:, None], 1),
        (lambda x, y: (x.sum(0), x.sum(1)), 2),
        (lambda x, y: (x - y.sum(0)).max(1).mean(), 3),
        (lambda x, y: (nf.softmax(x, 0) * y).sum(1), 2),
    ],
)
def test_launches_are_few_and_store_only_reduced_results(f, launches):
    partition = Partition(trace("f", f, (X, Y), {}).graph)
    assert len(partition.launches) == launches
    assert all(math.prod(term.shape) <= max(X.shape) for term in partition.stored)


@pytest.mark.parametrize("name", ["sum", "prod", "mean", "std", "max", "argmin", "any", "all"])
def test_a_reduction_is_one_launch_at_any_size(name):
    for shape, axis, dtype in product([(0, 3), (3, 70), (9000, 5000)], [1, None], "f?"):
        x = np.broadcast_to(np.ones((), dtype), shape)
        if x.size or axis:
            kernels = kernels_of(lambda x: getattr(x, name)(axis), x)  # noqa: B023
            assert len(kernels) == (1 if x.size else 0)  # an empty result needs none


def test_ops_whose_recipes_have_several_launches_and_constants():
    def f(x, y):
        mean = nf.mergeavg([x, y, nf.ones_as(x)])
        return nf.hinge_loss(mean, y > 0), *nf.multiply_bp(x, y[0], mean), nf.argmax(mean, 1)

    fused = nf.fuse(f)
    for actual, expected in zip(fused(X, Y), fused(X, Y, backend="reference"), strict=True):
        np.testing.assert_allclose(actual, expected, 1e-5, 1e-6, strict=True)


def test_an_op_is_split_rather_than_stored():
    x = RANDOM.standard_normal((1500, 1000), np.float32)
    fused = nf.fuse(lambda x: (nf.softmax(x, 0) * x).sum(1))
    fused(X)
    tracemalloc.start()
    actual = fused(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 10
    np.testing.assert_allclose(actual, (softmax(x, 0) * x).sum(1), 1e-4, 1e-5)


def test_new_shapes_and_scalars_need_the_same_kernels():
    def mapped(x, y, s):
        return np.where(x > y, x * s, y / x.size) ** 2

    def reduced(x, y, s):
        return (x - y.mean(-1, keepdims=True) * s) / x.shape[-1], (x * y).sum(-1)

    for f, shapes in (mapped, [(5,), (), (1, 1)]), (reduced, [(1, 1), (4, 4), (2, 3, 1)]):
        for shape in shapes:
            x = np.ones(shape, "f4")
            assert kernels_of(f, x, x.T.copy().T, 2) == kernels_of(f, X, Y, 0.5), shape
    assert not kernels_of(mapped, X[:0], Y[:0], 2)
    assert kernels_of(mapped, X, Y[:1], 1.0) == kernels_of(mapped, X[:, :1], Y[0], -3.0)


def test_a_second_process_needs_no_compiler_and_finds_a_script_by_name(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, pickle, numpy as np, ndforge as nf\n"
        "@nf.fuse\n"
        "def f(x, y=1): return 0.75 * x + y\n"
        "if __name__ == '__main__':\n"
        "    assert pickle.loads(pickle.dumps(f)) is f\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.map(f, [np.float32([4, 8])])[0])\n"
    )
    nf.fuse(lambda a, b: 0.75 * a + b)(X, 3.0)
    code = f"import subprocess, sys; sys.exit(subprocess.call([sys.executable, {str(script)!r}]))"
    assert output_of(start_python(code, CC="no-such-compiler")) == "[4. 7.]"


def test_pickling():
    cloudpickle = pytest.importorskip("cloudpickle")
    assert pickle.loads(pickle.dumps(blend)) is blend
    assert pickle.loads(pickle.dumps(nf.fuse(softmax))).__wrapped__ is softmax
    share = 0.5
    local = nf.fuse(lambda x, y: blend(x, y, share))
    assert_same(pickle.loads(cloudpickle.dumps(local))(X, Y), blend(X, Y, share))
    from_a_script = run_python("""
        import cloudpickle
        @nf.fuse
        def f(x): return -x
        print(cloudpickle.dumps(f).hex())
    """)
    assert_same(pickle.loads(bytes.fromhex(from_a_script))(X, backend="reference"), -X)


# Arguments and results


def test_multiplying_and_adding_are_not_contracted():
    a = np.full(40, 1 + 2**-12, "f4")
    assert not nf.fuse(lambda a, b, c, d: a * b - c * d)(a, a, a, a).any()


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_astype_rounds(dtype):
    dtype = nf.cast(0, dtype).dtype
    starts = np.arange(0, 1 << 32, 1 << 12, dtype="u8")[:, None]
    x = (starts + np.uint64([0, 1, 4095])).astype("u4").view("f4")
    with np.errstate(all="ignore"):
        assert_same(
            nf.fuse(lambda x: x.astype(dtype).astype("f4"))(x), x.astype(dtype).astype("f4")
        )


def test_kinds_of_argument():
    expected = blend.__wrapped__(X, Y)
    for _ in range(2):
        assert_same(blend(y=Y, x=X), expected)
        assert_same(blend(X.view(nf.NDArray), Y.astype(">f4"), 0.25), expected)
        assert_same(nf.fuse(lambda pair: blend(*pair, 0.25))([X, Y]), expected)
    assert blend(np.asfortranarray(X), np.asfortranarray(Y)).flags.f_contiguous
    assert_same(blend([[4, 8]], [0, 4], np.float64(0.5), backend="reference"), [[2.0, 6.0]])
    with pytest.raises(TypeError, match="blend: got a masked array"):
        blend(np.ma.masked_less(X, 0), Y)
    assert str(inspect.signature(blend)) == "(x, y, share=0.25, *, out=None, backend=None)"


def test_a_list_beside_an_array_holds_python_numbers():
    def f(x, coefficients, axes):
        return sum(c * x**k for k, c in enumerate(coefficients)).transpose(axes)

    assert_close(f, X, [0.5, 2.0], [1, 0], backend="reference")


def test_settings_in_an_object_whose_missing_attributes_are_key_errors():
    class Settings(dict):
        __getattr__ = dict.__getitem__

    settings = Settings(share=0.5)
    fused = nf.fuse(lambda x, y, own: blend(x, y, own.share * settings["share"]))
    assert_same(fused(X, Y, settings), blend(X, Y))


def test_keywords_that_have_been_unpickled():
    for _ in range(3):
        options = pickle.loads(pickle.dumps({"out": np.zeros_like(X), "backend": "c"}))
        assert_same(blend(X, Y, 0.25, **options), blend(X, Y))
        assert_same(options["out"], blend(X, Y))


def test_out():
    expected = blend(X, Y)
    for _ in range(2):
        x, wider, shifted = X.copy(), np.empty(X.shape), np.append(X, Y[:1], 0)
        assert blend(x, Y, out=x) is x
        blend(X, Y, out=wider)
        blend(shifted[:-1], Y, out=shifted[1:])
        for actual in (x, wider.astype("f4"), shifted[1:]):
            assert_same(actual, expected)
    with pytest.raises(ValueError, match=r"blend: out: got shape \(20,\); expected \(6, 20\)"):
        blend(X, Y, out=Y[0].copy())


def test_several_results_in_place():
    Pair = namedtuple("Pair", "first second")
    swap = nf.fuse(lambda x, y: Pair(y, x))
    reverse = nf.fuse(lambda x, y: [y[::-1], x[::-1]])
    x, y = X.copy(), Y.copy()
    assert swap(x, y, out=(x, y)).first is x
    assert_same((x, y), (Y, X))
    assert type(reverse(x, y, out=[x, y])) is list
    assert_same((x, y), (X[::-1], Y[::-1]))
    assert not np.shares_memory(swap(x, y).first, y)


def test_assignment_in_place():
    def f(x):
        y = alias = x * 2
        y += np.float64(1)
        np.exp(y, out=y)
        total = y.max()
        total *= np.float64(2)
        return alias, total

    assert_close(f, X, backend="reference")


def test_an_argument_with_no_axes_is_not_changed_in_place_either():
    with pytest.raises(TypeError, match="changing an argument"):
        nf.fuse(mutating)(np.array(1.0))


def test_invalid_data_leaves_out_untouched():
    fused = nf.fuse(lambda x, y: (x + 1, x // (y - 1)))
    x, out = np.int32([7, -7, 3]), np.zeros((2, 3), "i4")
    assert_same(fused(x, x)[1], x // (x - 1))
    for backend in ("c", "reference"):
        with pytest.raises(ZeroDivisionError, match=r"floordiv: y\[2\] is 0"):
            fused(x, x - 2, out=tuple(out), backend=backend)
    assert not out.any()


def test_threads_share_a_function():
    def run(k):
        x = np.full(1000 + k % 7, k, "f4")
        return all((blend(x, x * 3, 0.5) == 2 * k).all() for _ in range(20))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(run, range(40)))


# Like any op


def test_check_and_explain():
    fused = nf.fuse(softmax)
    options = {"dtypes": ["float32"], "cases": 12}
    assert nf.testing.check(fused, **options)[0].elements > 100
    with pytest.raises(AssertionError, match="softmax in float32 failed"):
        nf.testing.check(fused, lambda x: softmax(x) * 1.001, shrink=False, **options)
    explained = nf.explain(blend, X, Y, 0.5, at=(2, 3))
    assert explained.value == blend(X, Y, 0.5, backend="reference")[2, 3]
    assert [x[:2] for x in explained.inputs] == [("x", (2, 3)), ("y", (2, 3)), ("share", ())]


# Errors


def branching(x):
    return x if x.sum() > 0 else -x


def masking(x):
    y = x * 2
    y[y < 0] = 0


def mutating(x):
    x += 1


@pytest.mark.parametrize(
    ("f", "message"),
    [
        (branching, r"`if`.*np\.where.*\n  at .*test_fuse.py:\d+: return x if x.sum"),
        (masking, r"np\.where\(mask, value, x\)\n.*: y\[y < 0\] = 0"),
        (mutating, r"with out=\n.*: x \+= 1"),
        (lambda x: np.sort(x), r"np\.sort cannot be fused; call it outside.*\n.*np\.sort\(x\)"),
        (lambda x: x @ x.T, r"\(a \* b\)\.sum"),
        (lambda x: np.nextafter(x, 1), r"np\.nextafter cannot be fused"),
        (lambda x: x.cumsum(), r"\.cumsum cannot be fused"),
        (lambda x: nf.cumsum(x, 0), r"nf\.cumsum is not a map or a reduction"),
        (lambda x: x.sum(where=x > 0), r"np\.where\(condition"),
        (lambda x: math.exp(x[0, 0]), r"np\.sqrt\(x\) for math\.sqrt"),
        (lambda x: np.asarray(x) + 1, r"leave out np\.asarray"),
        (lambda x: x[x > 0], r"np\.where\(mask, x, 0\)"),
        (lambda x: x.reshape(-1), r"reshape before the call"),
        (lambda x: np.add(x, 1, out=Y), r"writing to a NumPy array"),
        (lambda x: x + x.T, r"shapes \(6, 20\) and \(20, 6\) do not broadcast.*\n.*x \+ x\.T"),
        (lambda x: np.zeros_like(x, shape=3), r"'shape'; when fused it takes a, dtype"),
        (lambda x: np.nanmean(x, 0, "f8"), r"np\.nanmean too many positional"),
        (lambda x: None, r"it returned None"),
        (lambda x, out: x, r"rename it"),
    ],
)
def test_an_error_points_at_the_line_and_advises(f, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nf.fuse(f)(X)


def test_the_limits():
    def repeated(x, times):
        for _ in range(times):
            x = np.tanh(x)
        return x

    (kernel,) = kernels_of(repeated, X, 256)
    assert kernel.source()  # deeper than Python recurses
    with pytest.raises(ValueError, match="more than 256 operations"):
        nf.fuse(repeated)(X, 10**9)
    with pytest.raises(ValueError, match="71 arrays and variables; the limit is 64"):
        nf.fuse(lambda *arrays: sum(arrays[1:], arrays[0]))(*[X] * 70)
