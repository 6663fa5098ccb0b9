"""The calls to other libraries that the docstrings state give what the reference gives.

This is also the check of the reference against libraries that share nothing with it.
"""

import warnings
from random import Random

import numpy as np
import pytest

from ndforge.docstring import LIBRARIES, parsed
from ndforge.reference.core import evaluate
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.identities import worst_identity
from ndforge.registry import all_ops
from ndforge.study.explanation import output_names
from ndforge.testing.equivalents import Equivalent
from ndforge.testing.pairing import Pair, forward_of

DRAWS, ENOUGH, TOO_FEW = 400, 12, 4


def cases(stated, kinds):
    op = stated.op
    dtype = FLOAT64 if FLOAT64 in op.dtypes else op.dtypes[0]
    for seed in range(DRAWS):
        drawn = op.draw(Draw(Random(seed), dtype, most=40, values=kinds[seed % len(kinds)]))
        if arguments := stated.narrowed({n: each_array(widened, x) for n, x in drawn.items()}):
            yield arguments


def each_array(function, value):
    if isinstance(value, list):
        return [each_array(function, item) for item in value]
    return function(value) if isinstance(value, np.ndarray) else value


def widened(array):
    """Contiguous, and in float64 or native integers, so that only the meaning is compared."""
    return np.array(array, array.dtype.name if array.dtype.kind in "biu" else float, order="C")


def installed(module):
    with warnings.catch_warnings(action="ignore"):
        return pytest.importorskip(module)


def scope_of(op, library, arguments):
    if library == "NumPy":
        return arguments
    tensor = installed("torch").tensor if library == "PyTorch" else installed("tensorflow").constant
    return arguments | {name: each_array(tensor, arguments[name]) for name in op.tensors}


def called(stated, scope):
    """The library's results, or None if it refuses the case."""
    refusals = (*INPUT_ERRORS, RuntimeError, AssertionError)
    if "tf" in stated.modules:
        refusals += (stated.modules["tf"].errors.OpError,)
    with warnings.catch_warnings(action="ignore"):
        try:
            results = stated(scope)
        except refusals:
            return None
    return list(results) if isinstance(results, tuple | list) else [results]


def assert_close(theirs, ours, arguments):
    theirs = np.asarray(theirs)
    assert theirs.shape == ours.shape, arguments
    if ours.dtype.kind in "biu":
        np.testing.assert_array_equal(theirs, ours, err_msg=str(arguments))
    else:
        tolerance = 1e-9 if theirs.dtype == ours.dtype == float else 1e-5
        np.testing.assert_allclose(
            theirs.astype(float), ours.astype(float), tolerance, tolerance, err_msg=str(arguments)
        )


@pytest.mark.parametrize(
    ("op", "library"),
    [
        pytest.param(
            op,
            library,
            id=f"{op.name}-{library}",
            marks=[pytest.mark.independent] * (library != "NumPy"),
        )
        for op in all_ops()
        for library in LIBRARIES
        if Equivalent(op, library)
    ],
)
def test_a_stated_call_gives_the_same_results(op, library):
    stated, compared = Equivalent(op, library), 0
    for arguments in cases(stated, ("normal", "whole")):
        if results := called(stated, scope_of(op, library, arguments)):
            expected = evaluate.values(call := op.resolve(arguments))
            ambiguous = op.identities.ambiguous.split() if op.identities else ()
            for answer in (list(map(np.asarray, results)), expected) if ambiguous else ():
                assert worst_identity(call, answer, 1e-13).share <= 1, arguments
            for name, theirs, ours in zip(output_names(call), results, expected, strict=True):
                if name not in ambiguous:
                    assert_close(theirs, ours, arguments)
            compared += expected[0].size > 0
        if compared == ENOUGH:
            break
    assert compared > TOO_FEW


def test_every_op_speaks_of_both_libraries():
    silent = [
        op
        for op in all_ops()
        if not forward_of(op) and not {"NumPy", "PyTorch"} <= parsed(op).peers.keys()
    ]
    assert not silent


def has_autograd(op):
    forward = forward_of(op)
    return forward and Equivalent(forward, "PyTorch") and not Equivalent(op, "PyTorch")


@pytest.mark.independent
@pytest.mark.parametrize("op", list(filter(has_autograd, all_ops())), ids=lambda op: op.name)
def test_autograd_through_the_forward_call_gives_the_same_gradient(op):
    torch = installed("torch")
    forward, compared = forward_of(op), 0
    stated = Equivalent(forward, "PyTorch", also_if=Equivalent(op, "PyTorch").condition)
    for arguments in cases(stated, ("normal",)):
        pair = Pair(forward, arguments | {"backend": "reference"}, None)
        scope = scope_of(forward, "PyTorch", arguments)
        point = torch.tensor(pair.point, requires_grad=True)
        for part in pair.inputs:
            holder, key = (scope, part.name) if part.item is None else (scope[part.name], part.item)
            holder[key] = point[part.span].reshape(part.shape)
        if not pair.point.size or not (results := called(stated, scope)):
            continue
        flat = torch.cat([results[k].ravel() for k in range(len(pair.outputs))])
        if not flat.isfinite().all():
            continue
        incoming = np.random.default_rng(0).normal(size=len(flat)) ** (not pair.is_loss)
        (theirs,) = torch.autograd.grad(flat, point, torch.tensor(incoming))
        assert_close(theirs, pair.gradient(pair.point, incoming), arguments)
        compared += 1
        if compared == ENOUGH:
            break
    assert compared > TOO_FEW
