"""The NumPy and PyTorch calls that the docstrings state give what the reference gives.

This is also the check of the reference against libraries that share nothing with it.
"""

import ast
import warnings
from random import Random

import numpy as np
import pytest
import scipy

from ndforge.manual.docstring import LIBRARIES, Peer, parsed
from ndforge.manual.page import forward_of
from ndforge.reference.core import evaluate
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import REQUIRED
from ndforge.registry import all_ops
from ndforge.testing.pairing import Pair

DRAWS, ENOUGH, TOO_FEW = 400, 12, 4


def stated(op, library):
    return parsed(op).peers.get(library, Peer())


def cases(op, peer, kinds):
    """Drawn arguments that meet the condition. Those that are not mentioned have their defaults."""
    tree = ast.parse(f"({peer.call}), ({peer.condition})")
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    defaults = {p.name: p.default for p in op.parameters.values() if p.default is not REQUIRED}
    dtype = FLOAT64 if FLOAT64 in op.dtypes else op.dtypes[0]
    for seed in range(DRAWS):
        drawn = op.draw(Draw(Random(seed), dtype, most=40, values=kinds[seed % len(kinds)]))
        kept = {n: x for n, x in drawn.items() if n in mentioned or n not in defaults}
        arguments = defaults | {name: each_array(widened, x) for name, x in kept.items()}
        try:
            op.resolve(arguments).check_values()
        except INPUT_ERRORS:  # the defaults do not suit the rest
            continue
        if eval(peer.condition or "True", {"np": np} | arguments):
            yield arguments


def each_array(function, value):
    if isinstance(value, list):
        return [each_array(function, item) for item in value]
    return function(value) if isinstance(value, np.ndarray) else value


def widened(array):
    """Contiguous, and in float64 or native integers, so that only the meaning is compared."""
    return np.array(array, array.dtype.name if array.dtype.kind in "biu" else float, order="C")


def scope_of(op, library, arguments):
    if library == "NumPy":
        return {"np": np, "scipy": scipy} | arguments
    torch = pytest.importorskip("torch")
    tensors = {name: each_array(torch.tensor, arguments[name]) for name in op.tensors}
    return {"torch": torch, "F": torch.nn.functional} | arguments | tensors


def called(peer, scope):
    """The library's results, or None if it refuses the case."""
    with warnings.catch_warnings(action="ignore"):
        try:
            results = eval(peer.call, scope)
        except (*INPUT_ERRORS, RuntimeError, AssertionError):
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
        pytest.param(op, library, id=f"{op.name}-{library}")
        for op in all_ops()
        for library in LIBRARIES
        if stated(op, library).call
    ],
)
def test_a_stated_call_gives_the_same_results(op, library):
    peer, compared = stated(op, library), 0
    for arguments in cases(op, peer, ("normal", "whole")):
        if results := called(peer, scope_of(op, library, arguments)):
            expected = evaluate.values(op.resolve(arguments))
            for theirs, ours in zip(results, expected, strict=True):
                assert_close(theirs, ours, arguments)
            compared += expected[0].size > 0
        if compared == ENOUGH:
            break
    assert compared > TOO_FEW


def test_every_op_speaks_of_both_libraries():
    silent = [op for op in all_ops() if not forward_of(op) and len(parsed(op).peers) < 2]
    assert not silent


def has_autograd(op):
    forward = forward_of(op)
    return forward and stated(forward, "PyTorch").call and not stated(op, "PyTorch").call


@pytest.mark.parametrize("op", list(filter(has_autograd, all_ops())), ids=lambda op: op.name)
def test_autograd_through_the_forward_call_gives_the_same_gradient(op):
    torch = pytest.importorskip("torch")
    forward, compared = forward_of(op), 0
    peer = stated(forward, "PyTorch")
    conditions = (peer.condition, stated(op, "PyTorch").condition)
    peer = peer._replace(condition=" and ".join(f"({c})" for c in conditions if c))
    for arguments in cases(forward, peer, ("normal",)):
        pair = Pair(forward, arguments | {"backend": "reference"}, None)
        scope = scope_of(forward, "PyTorch", arguments)
        point = torch.tensor(pair.point, requires_grad=True)
        for part in pair.inputs:
            holder, key = (scope, part.name) if part.item is None else (scope[part.name], part.item)
            holder[key] = point[part.span].reshape(part.shape)
        if not pair.point.size or not (results := called(peer, scope)):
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
