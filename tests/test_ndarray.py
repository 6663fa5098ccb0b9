"""NDArray's own methods, its documentation, and libnd4j's tests of array arithmetic."""

import copy
import inspect
import operator
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, every_backend

import ndforge as nf
from ndforge import NDArray
from ndforge.conformance import read_cases
from ndforge.conformance.cases import InPlace
from ndforge.conformance.compare import check_output

OPERATORS = {
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "boolean_and": "and",
    "boolean_or": "or",
    "boolean_xor": "xor",
}
CASES = [c for c in read_cases(Path(__file__).parent / "libnd4j_cases") if getattr(c, "via", None)]


def counting(*shape, order="c"):
    return NDArray.zeros(shape, "float32", order).linspace(0)


@every_backend
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_libnd4j_through_operators(case, backend):
    x, y = (stored.build().view(NDArray) for stored in case.inputs)
    (out,) = case.out or [None]
    form = "i" if isinstance(out, InPlace) else ""
    with nf.use_backend(backend):
        result = getattr(operator, f"__{form}{OPERATORS[case.op]}__")(x, y)
    if form:
        assert result is x
    elif out:
        result = out.build().view(NDArray).assign(result)
    (expectation,) = case.expect
    check_output(result, expectation)


@pytest.mark.parametrize("order", "cf")
def test_orders(order):
    a = counting(2, 3, 4, order=order)
    assert a.ravel().tolist() == list(range(24))
    made = [a, a.dup(), a.ulike(), a + 1, NDArray.of(a.tolist(), order=order), a.T.dup().T]
    assert {x.shape_info.order for x in [*made, NDArray((2, 3), order=order)]} == {order}
    for other in "cf":
        duplicate = a.dup(other)
        assert duplicate.shape_info.order == other
        assert duplicate.equals_to(a, 0)
        assert not np.shares_memory(duplicate, a)


def test_of_copies_and_keeps_no_masked_value():
    x = np.ones(3)
    assert not np.shares_memory(NDArray.of(x), x)
    with pytest.raises(TypeError, match="masked"):
        NDArray.of(np.ma.array(x, mask=[0, 1, 0]))


def test_linspace_is_exact():
    assert NDArray.zeros(3, "int64").linspace(2**62 + 1, -1).tolist() == [
        2**62 + k for k in (1, 0, -1)
    ]
    assert NDArray.zeros(3, "int8").linspace(1, -2).tolist() == [1, -1, -3]
    assert NDArray.zeros((), "float32").linspace(0.5) == 0.5
    long = NDArray.zeros(100_000, "float32").linspace(0, 0.1)
    assert_same(long, np.float32(np.arange(100_000) * 0.1))


@pytest.mark.parametrize("order", "cf")
@pytest.mark.parametrize("axes", [(), (0,), (-1,), (2, 0), (0, 1, 2)])
def test_views_are_those_of_shape_info(axes, order):
    a = counting(2, 3, 4, order=order)
    info, tads = a.shape_info, a.tads(axes)
    others = [axis for axis in range(3) if axis not in np.mod(axes, 3)]
    for k, (tad, offset) in enumerate(zip(tads, info.tad_offsets(axes), strict=True)):
        assert_same(tad, info.tad(axes).view(a.ravel("K"), offset))
        assert a.sub_array(k, others).__array_interface__ == tad.__array_interface__
        tad.assign(-1)
    assert (a == -1).all()


@pytest.mark.parametrize("axes", [(0,), (1,), (0, 2), (2, 0), (-1, 1)])
def test_apply_broadcast(axes):
    a = counting(3, 3, 3)
    y = counting(*[3] * len(axes))
    expected = np.einsum(f"ijk,{''.join('ijk'[axis] for axis in axes)}->ijk", a, y)
    result = a.apply_broadcast("multiply", axes, y)
    assert type(result) is NDArray
    assert_same(result, expected)
    assert a.apply_broadcast(nf.multiply, axes, y, out=a) is a
    assert_same(a, expected)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda a: a.tads(2), ValueError, r"NDArray.tads: axes is \(2,\)"),
        (lambda a: a.tads((0, 0)), ValueError, "no repeats"),
        (lambda a: a.sub_array(2, 0), IndexError, "index is 2; expected one within the 2"),
        (lambda a: a.apply_broadcast("add", 0, [1, 2, 3]), ValueError, r"expected \(2,\)"),
        (lambda a: a.apply_broadcast("ad", 0, [1, 2]), ValueError, "there is no op 'ad'"),
        (lambda a: a.equals_to(a, -1), ValueError, "eps is -1"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(counting(2, 3))


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ([1e9], [1e9 + 1], True),
        ([1e-9], [0.0], True),
        ([1.0], [1.001], False),
        ([10**9], [10**9 + 1], False),
        ([np.inf, 1], [np.inf, 1 + 1e-9], True),
        ([np.inf], [-np.inf], False),
        ([np.inf], [1e308], False),
        ([np.nan], [np.nan], False),
        (1.0, 1 + 1e-9, True),
        ([1.0], np.float32([1]), False),
        ([1.0], np.ones(1, ">f8"), True),
        ([1, 2], [[1], [2]], True),
        ([[1, 2]], [[1], [2]], False),
        ([1, 1, 1, 1], [[1, 1], [1, 1]], False),
        ([], [], True),
    ],
)
def test_equals_to(a, b, expected):
    assert NDArray.of(a).equals_to(b) is expected


@pytest.mark.parametrize(
    "clone",
    [copy.copy, copy.deepcopy, *(lambda a, p=p: pickle.loads(pickle.dumps(a, p)) for p in (2, 5))],
)
def test_pickles_and_copies(clone):
    a = counting(2, 3, order="f") + 1
    b = clone(a)
    assert type(b) is NDArray
    assert b.shape_info == a.shape_info
    b += 1
    assert_same(b, a + 1)


def test_methods_are_like_others():
    a = counting(3)
    assert pickle.loads(pickle.dumps(NDArray.sum)) is NDArray.sum
    assert pickle.loads(pickle.dumps(a.sum))() == 3
    assert list(inspect.signature(a.max).parameters) == ["axis", "out", "keepdims"]


def test_named_functions_give_plain_arrays():
    a = counting(3)
    a + a
    assert type(nf.add(a, a)) is np.ndarray


def test_calls_leak_no_reference():
    a, scalar = counting(3), np.float32(2)

    def counts():
        for _ in range(50):
            _ = a + a, a * scalar, a.sum(), a + 1j, a.__iadd__(a[::-1]), a.sum(initial=1)
        return list(map(sys.getrefcount, (a, scalar, NDArray)))

    assert counts() == counts()
