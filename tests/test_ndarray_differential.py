"""The same expressions on NDArrays and on plain arrays."""

import operator
import random
import warnings

import numpy as np
import pytest
from support import assert_same, every_backend

import ndforge as nf
from ndforge import NDArray
from ndforge.ndarray import routing

pytestmark = pytest.mark.filterwarnings("ignore")

# Few enough that compiling their kernels stays quick.
DTYPES = ["bool", "uint8", "int64", "float32", ">f8", "complex64"]
NUMBERS = [True, 0, 2, -1, 300, 2**63, 2**70, 0.5, 2.0, 1j, np.float32(3), np.uint8(2)]
ARITHMETIC = ["add", "sub", "mul", "truediv", "pow", "floordiv", "mod"]
COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
STEMS = [*ARITHMETIC, "and", "or", "xor", "lshift", "rshift", *COMPARISONS]
REDUCTIONS = ["sum", "prod", "mean", "max", "min", "argmax", "var", "std"]
SHAPES = [(), (1,), (3,), (0, 3), (2, 1), (2, 3), (2, 3), (4, 2, 3)]
CASES = 300


def draw_array(chooser, shape=None):
    shape = chooser.choice(SHAPES) if shape is None else shape
    values = np.random.default_rng(chooser.getrandbits(32)).integers(-2, 6, shape)
    x = np.array(values, order=chooser.choice("CF")).astype(chooser.choice(DTYPES))
    return x[::-1] if shape and chooser.random() < 0.2 else x


def twin(value, kind):
    if type(value) is not np.ndarray:
        return value
    made = np.empty_like(value)[::-1] if value.ndim and value.strides[0] < 0 else value.copy("K")
    made[...] = value
    return made.view(kind)


def outcome_of(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return error


def assert_alike(actual, expected, is_exact):
    assert type(actual) is (NDArray if type(expected) is np.ndarray else type(expected)) or (
        type(actual) is type(expected) is np.ndarray
    ), (actual, expected)
    if isinstance(expected, Exception):
        assert str(actual).replace("NDArray", "numpy.ndarray") == str(expected)
    elif is_exact or expected.dtype.kind != "f":
        assert_same(actual, expected)
    else:
        tolerance = 8 * np.finfo(expected.dtype).eps
        np.testing.assert_allclose(actual, expected, tolerance, tolerance, strict=True)


def compare(function, arguments, kinds=None, is_exact=True):
    """Twice, since the second call replays a plan. Arguments must end up alike too."""
    plain = [twin(x, np.ndarray) for x in arguments]
    expected = outcome_of(function, *plain)
    for _ in range(2):
        ours = list(map(twin, arguments, kinds or [NDArray] * len(arguments)))
        actual = outcome_of(function, *ours)
        assert_alike(actual, expected, is_exact)
        assert type(actual) is not np.ndarray or actual is ours[0]
        for mine, theirs in zip(ours, plain, strict=True):
            if isinstance(theirs, np.ndarray):
                assert (mine is actual) == (theirs is expected)
                assert_alike(mine, theirs, is_exact)


@every_backend
@pytest.mark.parametrize("stem", STEMS)
def test_operators(stem, backend):
    chooser = random.Random(stem + backend)
    for _ in range(CASES):
        x, y = draw_array(chooser), draw_array(chooser)
        y = chooser.choice([y, y, chooser.choice(NUMBERS), chooser.choice(NUMBERS), y.tolist()])
        pair, kinds = [x, y], [NDArray, chooser.choice([NDArray, np.ndarray])]
        form = "" if stem in COMPARISONS else chooser.choice(["", "i"])
        if not form and chooser.random() < 0.5:
            # Python asks a subclass to compare first, which reorders the shapes in an error.
            pair, kinds = pair[::-1], [NDArray] * 2 if stem in COMPARISONS else kinds[::-1]
        with nf.use_backend(backend):
            compare(getattr(operator, f"__{form}{stem}__"), pair, kinds, stem != "pow")


@every_backend
@pytest.mark.parametrize("function", [operator.neg, operator.abs, operator.invert])
def test_unary_operators(function, backend):
    chooser = random.Random(backend)
    with nf.use_backend(backend):
        for _ in range(CASES // 5):
            compare(function, [draw_array(chooser)])


@every_backend
@pytest.mark.parametrize("name", REDUCTIONS)
def test_reductions(name, backend):
    chooser = random.Random(name + backend)
    choices = {
        "axis": (0.8, [None, 0, 0, 1, -1, np.int64(1), (), (0,), (0, 1), (0, 0), [0], 5, 1.0]),
        "keepdims": (0.4, [True, False, 1]),
        "dtype": (0.15, [None, np.float64, "float32", int, bool, complex]),
        "ddof": (0.4 if name in ("var", "std") else 0.02, [0, 1, 0.5, 9, np.int64(1)]),
        "initial": (0.04, [1]),
        "where": (0.04, [True, False]),
    }
    for _ in range(CASES):
        options = {k: chooser.choice(v) for k, (p, v) in choices.items() if chooser.random() < p}
        through_numpy, x = chooser.random() < 0.5, draw_array(chooser)

        def reduce(x, out=None, options=options, through_numpy=through_numpy):
            given = options if out is None else options | {"out": out}
            return getattr(np, name)(x, **given) if through_numpy else getattr(x, name)(**given)

        with nf.use_backend(backend):
            compare(reduce, [x], is_exact=False)
            if not isinstance(result := outcome_of(reduce, x), Exception):
                out = np.zeros_like(result, chooser.choice([None, None, float]))
                compare(reduce, [x, out], is_exact=False)


@pytest.mark.parametrize("dtype", ["int8", "uint64", "float16", "bfloat16"])
def test_other_dtypes(dtype):
    x = nf.cast([[1, 2, 3], [4, 5, 6]], dtype)
    for y in (x, 2, 2.5, np.int64(2), np.float16(2)):
        for function in (operator.add, operator.iadd, operator.truediv):
            compare(function, [x, y])
    for function in (np.sum, np.mean, np.max):
        compare(function, [x])


@pytest.mark.parametrize("function", [operator.pow, operator.ipow])
@pytest.mark.parametrize("exponent", [2, 0.5, -1])
def test_simple_powers_are_exact(function, exponent):
    x = np.append(np.random.default_rng(0).normal(size=999), [-np.inf, -0.0])
    compare(function, [x, exponent])


@pytest.mark.parametrize("view", [np.transpose, np.flip, lambda x: x[0]])
def test_in_place_with_overlap(view):
    compare(lambda x: operator.isub(x, view(x)), [np.arange(9.0).reshape(3, 3)])


def test_refused_in_place():
    compare(operator.iadd, [np.arange(3), 0.5])
    compare(lambda x: operator.iadd(np.broadcast_to(x, 3, subok=True), 1), [np.arange(3)])
    a = NDArray.of([2, 3])
    with pytest.raises(ValueError, match="negative integer powers"):
        a **= [2, -1]


def test_kernels_run_and_numpy_runs_the_rest(monkeypatch):
    left = []
    by_numpy = routing.Route.by_numpy

    def watched(self, *args, **kwargs):
        left.append(self.name)
        return by_numpy(self, *args, **kwargs)

    monkeypatch.setattr(routing.Route, "by_numpy", watched)
    for dtype in ("int64", "float32"):
        a = NDArray.of([[1, 2], [3, 4]], dtype)
        for other in (a, np.asarray(a), 3, [1, 2], np.uint8(2)):
            for stem in ARITHMETIC:
                getattr(a, f"__{stem}__")(other), getattr(a, f"__r{stem}__")(other)
            for stem in COMPARISONS:
                getattr(a, f"__{stem}__")(other)
            a.dup().__imul__(other)
        -a, abs(a), ~(a > 2) & (a < 4)
        for name in REDUCTIONS:
            getattr(np, name)(a), getattr(a, name)(1, keepdims=True)
    bits = NDArray.of([1, 2])
    bits << 1, 8 >> bits, bits.__ilshift__(bits), bits ^ bits | 1
    assert not left
    a + 1j, a.sum(initial=1)
    assert left == ["__add__", "sum"]


def test_numpy_still_warns_of_its_own_work():
    with warnings.catch_warnings(action="error"), pytest.raises(RuntimeWarning):
        NDArray.zeros(0).mean()


class Plain(np.ndarray):
    pass


class Child(NDArray):
    pass


class Deferring:
    __array_ufunc__ = None

    def __rmul__(self, other):
        return "deferred"

    __mul__ = __rtruediv__ = __truediv__ = __rmul__


@pytest.mark.parametrize("function", [operator.mul, operator.truediv])
@pytest.mark.parametrize(
    "make",
    [
        np.matrix,
        lambda x: np.ma.masked_equal(x, 2),
        lambda x: x.view(Plain),
        lambda x: x.view(Child),
    ],
)
def test_other_subclasses_keep_their_priority(function, make):
    x = np.arange(4.0).reshape(2, 2)
    a, other = x.view(NDArray), make(x)
    function(a, a), nf.add(x.view(Plain), np.matrix(x))  # which must not teach NDArray to take them
    assert repr(function(a, other)) == repr(function(x, other))
    assert repr(function(other, a)) == repr(function(other, x))
    assert function(a, Deferring()) == function(Deferring(), a) == "deferred"


@pytest.mark.parametrize(
    "function",
    [
        *(np.median, np.nanmean, np.nanvar, np.average, np.ptp, np.argmin, np.any, np.cumsum),
        *(np.sort, np.trace, np.negative, np.linalg.inv, np.add.reduce, np.argsort),
        lambda x: x @ x,
        lambda x: x[0] @ x[0],
        lambda x: x // 2 > 1,
        lambda x: x[1, 1],
        lambda x: x.astype("m8[s]").sum(0) * 2,
        lambda x: x.astype(object) + 1,
        lambda x: x.astype(str) + "a",
        lambda x: x + None,
        lambda x: x == None,  # noqa: E711
        lambda x: x != "a",
        lambda x: x == ["a", "b"],
        lambda x: x.view("f4,f4") == x.view("f4,f4"),
        lambda x: divmod(x, 3)[1],
        lambda x: x.sum(backend="c"),
        lambda x: x.sum(where=x > 1),
        lambda x: x.sum(0, None, None, True, 5),
    ],
)
def test_the_rest_of_numpy(function):
    compare(function, [np.array([[1.0, 2], [4, 8]])], is_exact=False)
