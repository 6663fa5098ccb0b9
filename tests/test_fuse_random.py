"""Seeded random expressions, against undecorated NumPy, the unfused ops and the reference.

NDFORGE_TEST_CASES multiplies their number, and NDFORGE_TEST_SEED picks others.
"""

import os
import random

import numpy as np
import pytest
from support import as_tuple, assert_same

import ndforge as nf
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import as_dtype

SEED = os.environ.get("NDFORGE_TEST_SEED", "0")
TIMES = int(os.environ.get("NDFORGE_TEST_CASES", "1"))

# As NumPy's users write each, and with ndforge's ops.
MAPS = [
    ("{0} + {1}", "nf.add({0}, {1})"),
    ("{0} - {1}", "nf.subtract({0}, {1})"),
    ("{0} * {1}", "nf.multiply({0}, {1})"),
    ("{0} / {1}", "nf.divide({0}, {1})"),
    ("0.1 * {0} - s", "nf.subtract(nf.multiply(0.1, {0}), s)"),
    ("(1 - s) * {0} + n", "nf.add(nf.multiply(1 - s, {0}), n)"),
    ("{0} ** 2 + {1} ** 3", "nf.add(nf.pow({0}, 2), nf.pow({1}, 3))"),
    ("{0} ** 0.5", "nf.pow({0}, 0.5)"),
    ("np.exp({0})", "nf.exp({0})"),
    ("np.tanh({0})", "nf.tanh({0})"),
    ("np.log(abs({0}))", "nf.log(nf.abs({0}))"),
    ("np.maximum({0}, {1})", "nf.maximum({0}, {1})"),
    ("np.where({0} > {1}, {2}, s)", "nf.select(nf.greater({0}, {1}), {2}, s)"),
]
MIXED = [
    *("{0} + {1}", "{0} * {1}", "{0} * s", "{0} + n", "{0} / 3", "np.minimum({0}, {1})"),
    *("np.where({0} < {1}, {2}, 1)", "({0} >= 1) | ({1} == {2})", "np.clip({0} * 1, 0, 5)"),
    *("np.sqrt(abs({0} * 1))", "{0}.astype('float32')", "{0}.astype('float16')", "({0} * 1) // 3"),
    *("({0} > 0).astype('int8')", "np.floor({0}) % 4", "np.logical_not({0})", "np.sin({0})"),
]
REDUCTIONS = [
    *(f"{{0}}.{name}({{axes}})" for name in ("sum", "mean", "max", "min", "sum", "var")),
    *("{0} - {0}.mean({axis}, keepdims=True)", "{0} * {1}.sum(0)", "np.sum({0} * {1}, {axes})"),
    *("{0} * {1}", "{0} + {1}", "{0} * s", "{0}[::-1]", "{0}.T", "{0}[..., None] * {1}[-1]"),
]


def lines_of(chooser, forms, count):
    """Each line's form, and the names that it uses."""
    names = ["a", "b", "c"]
    for k in range(count):
        used = [chooser.choice(names[-3:]), *chooser.choices(names, k=2)]
        axis = chooser.choice([0, -1, None])
        keepdims = chooser.choice(["", ", keepdims=True"])
        yield chooser.choice(forms), used, {"axis": axis, "axes": f"axis={axis}{keepdims}"}
        names.append(f"t{k}")


def function_of(texts, results=3):
    body = [f"t{k} = {text}" for k, text in enumerate(texts)]
    returned = ", ".join(f"t{k}" for k in range(len(texts))[-results:])
    source = "\n    ".join(["def f(a, b, c, s, n):", *body, f"return {returned}"])
    exec(source, namespace := {"np": np, "nf": nf})
    print(source)  # shown with a failure
    return namespace["f"]


def valid_function(chooser, forms, count, arguments):
    """Lines that NumPy refuses for these arguments are left out."""
    texts = []
    for form, used, axes in lines_of(chooser, forms, count):
        text = form.format(*used, **axes)
        try:
            names = dict(zip("abcsn", arguments, strict=True))
            exec("\n".join(f"t{k} = {x}" for k, x in enumerate([*texts, text])), {"np": np}, names)
            is_valid = names[f"t{len(texts)}"].size < 500
        except (TypeError, ValueError, IndexError):
            is_valid = False
        texts.append(text if is_valid else used[0])
    return function_of(texts)


def arguments_for(chooser, dtypes, shape, values="normal"):
    draws = [Draw(chooser, as_dtype(chooser.choice(dtypes)), values=values) for _ in "abc"]
    shapes = [shape, *(draw.broadcastable(shape) for draw in draws[1:])]
    arrays = [draw.array(shape) for draw, shape in zip(draws, shapes, strict=True)]
    return *arrays, chooser.uniform(-2, 2), chooser.randint(0, 5)


@pytest.fixture(autouse=True)
def _quiet():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("case", range(3 * TIMES))
def test_maps_equal_the_unfused_ops_bit_for_bit(case):
    chooser = random.Random(f"{SEED} bits {case}")
    lines = list(lines_of(chooser, MAPS, 9))
    written, unfused = (
        function_of([form[k].format(*used) for form, used, _ in lines], results=9) for k in (0, 1)
    )
    fused, dtype = nf.fuse(written), "float64" if case % 3 == 2 else "float32"
    for values in ("normal", "special", "spread", "tiny", "whole"):
        draw = Draw(chooser, as_dtype(dtype), values=values)
        shape = draw.shape()
        arguments = (*(draw.array(shape) for _ in "abc"), chooser.random(), chooser.randint(0, 9))
        for actual, expected in zip(fused(*arguments), unfused(*arguments), strict=True):
            assert_same(actual, expected)
            assert_same(
                np.signbit(actual) | np.isnan(actual), np.signbit(expected) | np.isnan(actual)
            )


def assert_like_numpy(f, arguments, backend):
    fused = nf.fuse(f)
    results, expected = fused(*arguments, backend=backend), f(*arguments)
    for actual, wanted in zip(as_tuple(results), as_tuple(expected), strict=True):
        assert (actual.shape, actual.dtype.name) == (wanted.shape, wanted.dtype.name)
    # NumPy's own results are held to the same bounds, which ties the reference to them.
    nf.testing.assert_matches(results, fused, *arguments)
    nf.testing.assert_matches(expected, fused, *arguments, sums="sequential")


DTYPES = ["float32", "float64", "float16", "int8", "uint8", "int32", "int64", "uint16", "bool"]


@pytest.mark.parametrize(("backend", "cases"), [("reference", 40), ("c", 3)])
def test_mixed_dtypes(backend, cases):
    for case in range(cases * TIMES):
        chooser = random.Random(f"{SEED} mixed {backend} {case}")
        arguments = arguments_for(chooser, DTYPES, (2, 9))
        assert_like_numpy(valid_function(chooser, MIXED, 8, arguments), arguments, backend)


@pytest.mark.parametrize(("backend", "cases"), [("reference", 25), ("c", 3)])
def test_reductions_and_views(backend, cases):
    for case in range(cases * TIMES):
        chooser = random.Random(f"{SEED} reductions {backend} {case}")
        shape = chooser.choice([(3, 5), (4, 4), (2, 1, 13), (9,), (1, 3), (3, 3, 2)])
        arguments = arguments_for(chooser, ["float32", "float32", "float64"], shape)
        assert_like_numpy(valid_function(chooser, REDUCTIONS, 5, arguments), arguments, backend)
