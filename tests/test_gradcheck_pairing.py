"""gradcheck pairs ops that have lists, optional inputs, several outputs or no incoming gradient."""

import sys
from collections.abc import Sequence

import pytest

from ndforge.generated.index import DEFINITIONS
from ndforge.reference.core.dtypes import FLOAT64, FLOATS
from ndforge.reference.core.op import op
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.testing import gradcheck

NUMBER = ((), FLOAT64)


def toy(rule):
    """An op on 0-d arrays."""

    def define(loops):
        loops.__module__ = "toys.toys"
        return op(rule, None, FLOATS)(loops)

    return define


def numbers(*present):
    return Outcome([NUMBER if is_present else None for is_present in present], FLOAT64)


@toy(lambda: numbers(1, 1))
def toy_pair(p: Tensor, q: Tensor, /, a: Tensor | None, b: Tensor):
    p[()], q[()] = b[()] * b[()], b[()] * (1 if a is None else a[()])


@toy(lambda a: numbers(a, 1))
def toy_pair_bp(
    grad_a: Tensor, grad_b: Tensor, /, a: Tensor | None, b: Tensor, grad_p: Tensor, grad_q: Tensor
):
    grad_b[()] = 2 * b[()] * grad_p[()] + (1 if a is None else a[()]) * grad_q[()]
    if a is not None:
        grad_a[()] = b[()] * grad_q[()]


@toy(lambda: numbers(1))
def toy_loss(z: Tensor, /, xs: Sequence[Tensor]):
    z[()] = xs[0][()] * xs[1][()]


@toy(lambda: numbers(1, 1))
def toy_loss_grad(grad_xs: Sequence[Tensor], /, xs: Sequence[Tensor]):
    grad_xs[0][()], grad_xs[1][()] = xs[1][()], xs[0][()]


@pytest.fixture(autouse=True)
def register_toys(monkeypatch):
    monkeypatch.setitem(sys.modules, "ndforge.reference.toys", sys.modules[__name__])
    for record in (toy_pair, toy_pair_bp, toy_loss, toy_loss_grad):
        monkeypatch.setitem(DEFINITIONS, record.name, "toys")


@pytest.mark.parametrize("a", [None, 3.0])
def test_several_outputs_and_an_optional_input(a):
    def swapped(a, b, grad_p, grad_q):
        grad_b = 2 * b * grad_q + (a or 1) * grad_p
        return (grad_b,) if a is None else (b * grad_q, grad_b)

    gradcheck("toy_pair", a, 2.0, backend="reference")
    with pytest.raises(AssertionError, match="toy_pair_bp: the gradient of b is"):
        gradcheck("toy_pair", a, 2.0, backend="reference", gradient=swapped)


def test_loss_of_a_list():
    gradcheck("toy_loss", [2.0, 3.0], backend="reference")
    with pytest.raises(AssertionError, match=r"of xs\[1\] is 3; finite differences give 2 "):
        gradcheck("toy_loss", [2.0, 3.0], backend="reference", gradient=lambda xs: (xs[1], xs[1]))
