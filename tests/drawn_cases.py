"""Draws cases from an op's definition, and judges a backend on them by the reference's bounds.

docs/testing.md has the variables that widen or narrow the draws.
"""

import os
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import pytest
from support import SEED, arrays_in, chosen_ops

from ndforge.reference.core.draw import VALUES, Draw
from ndforge.testing.case import Case, canonical
from ndforge.testing.domain import laid_out
from ndforge.testing.implementation import Implementation
from ndforge.testing.trial import attempt
from ndforge.testing.wording import describe_arguments

CASES = int(os.environ.get("NDFORGE_TEST_CASES", len(VALUES)))
EVERY_DTYPE = os.environ.get("NDFORGE_TEST_DTYPES") == "all"


def _dtypes_of(op):
    """The other dtypes share most of their code, so by default each is tried on a few ops."""
    random = Random(f"{op.name} {SEED}")
    return [d for k, d in enumerate(op.dtypes) if EVERY_DTYPE or not k or random.random() < 0.03]


def every_op(test):
    return pytest.mark.parametrize("op", chosen_ops(), ids=lambda op: op.name)(test)


def every_op_and_dtype(test):
    pairs = [
        pytest.param(op, d, id=f"{op.name}-{d}") for op in chosen_ops() for d in _dtypes_of(op)
    ]
    return pytest.mark.parametrize(("op", "dtype"), pairs)(test)


def check_case(backend, op, draw, arguments, is_large=False):
    """With and without a poisoned `out`, among guard bytes, and with every input watched."""
    case = replace(laid_out(Case(op.name, canonical(op.name, arguments)), draw), is_large=is_large)
    _, fault, unsupported = attempt(Implementation.of_backend(op, backend), case)
    if backend == "cuda" and "there is no CUDA kernel" in (unsupported or ""):
        pytest.skip(unsupported)
    assert unsupported is None, unsupported
    assert not fault, "\n".join([fault.message, *describe_arguments(case)])


def check_drawn(backend, op, dtype, cases=CASES):
    for case in range(cases):
        random = Random(f"{op.name} {dtype} {SEED} {case}")
        draw = Draw(random, dtype, values=VALUES[case % len(VALUES)])
        try:
            check_case(backend, op, draw, op.draw(draw))
        except AssertionError as error:
            error.add_note(f"in case {case}, with {draw.values} values")
            raise


def cases_of_about(op, size):
    """Ordinary values, in cases whose largest input or output is near `size`."""
    for tries in count():
        draw = Draw(
            Random(f"{op.name} {size} {SEED} {tries}"), op.dtypes[0], most=size, values="normal"
        )
        arguments = op.draw(draw)
        shapes = [spec[0] for spec in op.resolve(arguments).outcome.outputs if spec]
        sizes = [x.size for x in arrays_in(arguments)] + [np.prod(shape) for shape in shapes]
        # Some ops have only small cases.
        if max(sizes) > size // 2 or tries > 300:
            yield draw, arguments
