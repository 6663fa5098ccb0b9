"""Every op's C kernels against its reference, judged by the reference's own bounds.

docs/testing.md has the variables that widen or narrow these tests.
"""

import os
from itertools import count, islice
from random import Random

import numpy as np
import pytest
from support import SEED, arrays_in, as_tuple, chosen_ops, threads

import ndforge as nf
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.testing.case import Case, canonical
from ndforge.testing.domain import laid_out
from ndforge.testing.implementation import Implementation
from ndforge.testing.trial import attempt
from ndforge.testing.wording import describe_arguments

CASES = int(os.environ.get("NDFORGE_TEST_CASES", len(VALUES)))
EVERY_DTYPE = os.environ.get("NDFORGE_TEST_DTYPES") == "all"
LARGER_CASES = 2 if EVERY_DTYPE else 1

every_op = pytest.mark.parametrize("op", chosen_ops(), ids=lambda op: op.name)


def check_case(op, draw, arguments):
    """With and without a poisoned `out`, among guard bytes, and with every input watched."""
    case = laid_out(Case(op.name, canonical(op.name, arguments)), draw)
    _, fault, unsupported = attempt(Implementation.of_backend(op, "c"), case)
    assert unsupported is None
    assert not fault, "\n".join([fault.message, *describe_arguments(case)])


def dtypes_of(op):
    """The other dtypes share most of their code, so by default each is tried on a few ops."""
    random = Random(f"{op.name} {SEED}")
    return [d for k, d in enumerate(op.dtypes) if EVERY_DTYPE or not k or random.random() < 0.03]


@pytest.mark.parametrize(
    ("op", "dtype"),
    [pytest.param(op, d, id=f"{op.name}-{d}") for op in chosen_ops() for d in dtypes_of(op)],
)
def test_drawn_cases(op, dtype):
    for case in range(CASES):
        draw = Draw(
            Random(f"{op.name} {dtype} {SEED} {case}"), dtype, values=VALUES[case % len(VALUES)]
        )
        try:
            check_case(op, draw, op.draw(draw))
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


@every_op
def test_several_tiles(op):
    for draw, arguments in islice(cases_of_about(op, 4000 if EVERY_DTYPE else 1200), LARGER_CASES):
        check_case(op, draw, arguments)


@every_op
def test_thread_count_changes_no_bit(op):
    """From just under the threshold for threads to well over it."""
    for size in (20_000, 70_000, 500_000):
        for _, arguments in islice(cases_of_about(op, size), LARGER_CASES):
            results = set()
            for thread_count in (1, 2, 7):
                with threads(thread_count):
                    result = getattr(nf, op.name)(**arguments)
                results.add(tuple(z.tobytes() for z in as_tuple(result)))
            assert len(results) == 1
