"""Every op's C kernels against its reference, judged by the reference's own bounds.

NDFORGE_TEST_CASES sets the cases for each op and dtype, and NDFORGE_TEST_SEED draws fresh ones.
"""

import os
from itertools import count, islice
from random import Random

import numpy as np
import pytest
from support import arrays_in, as_tuple, threads

import ndforge as nf
from ndforge.reference.core.draw import VALUES, Draw
from ndforge.reference.core.dtypes import from_numpy
from ndforge.registry import all_ops

CASES = int(os.environ.get("NDFORGE_TEST_CASES", 14))
SEED = os.environ.get("NDFORGE_TEST_SEED", "")

every_op = pytest.mark.parametrize("op", all_ops(), ids=lambda op: op.name)


def poisoned_like(draw, result):
    """An `out` in any layout that differs from the right answer in every element."""
    bits = f"u{result.itemsize}"
    poison = ~result if result.dtype == bool else (~result.view(bits)).view(result.dtype)
    out = draw.lay_out(poison, from_numpy(result.dtype))
    out.flags.writeable = True
    return out


def storage(array):
    """The bytes of the whole buffer that an array is a view of."""
    while isinstance(array.base, np.ndarray):
        array = array.base
    return bytes(array.base) if isinstance(array.base, bytearray) else array.tobytes()


def check_case(op, draw, arguments):
    function = getattr(nf, op.name)
    inputs = arrays_in(arguments)
    before = [storage(x) for x in inputs]

    result = function(**arguments, backend="c")
    nf.testing.assert_matches(result, op.name, **arguments)
    assert not any(np.shares_memory(z, x) for z in as_tuple(result) for x in inputs)

    out = [poisoned_like(draw, z) for z in as_tuple(result)]
    poison = [(z.copy(), storage(z)) for z in out]
    returned = function(**arguments, out=out, backend="c")
    assert all(a is b for a, b in zip(as_tuple(returned), out, strict=True))
    if any(
        z.astype(r.dtype).tobytes() != r.tobytes()
        for z, r in zip(out, as_tuple(result), strict=True)
    ):
        nf.testing.assert_matches(returned, op.name, **arguments)
    for z, (elements, whole) in zip(out, poison, strict=True):
        z[...] = elements
        assert storage(z) == whole, "something was written between the elements of out"
    assert [storage(x) for x in inputs] == before, "an input changed"


@pytest.mark.parametrize(
    ("op", "dtype"),
    [pytest.param(op, dtype, id=f"{op.name}-{dtype}") for op in all_ops() for dtype in op.dtypes],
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
    for attempt in count():
        draw = Draw(
            Random(f"{op.name} {size} {SEED} {attempt}"), op.dtypes[0], most=size, values="normal"
        )
        arguments = op.draw(draw)
        shapes = [spec[0] for spec in op.resolve(arguments).outcome.outputs if spec]
        sizes = [x.size for x in arrays_in(arguments)] + [np.prod(shape) for shape in shapes]
        # Some ops have only small cases.
        if max(sizes) > size // 2 or attempt > 300:
            yield draw, arguments


@every_op
def test_several_tiles(op):
    for draw, arguments in islice(cases_of_about(op, 4000), 2):
        check_case(op, draw, arguments)


@every_op
def test_thread_count_changes_no_bit(op):
    """From just under the threshold for threads to well over it."""
    for size in (20_000, 70_000, 500_000):
        for _, arguments in islice(cases_of_about(op, size), 2):
            results = set()
            for thread_count in (1, 2, 7):
                with threads(thread_count):
                    result = getattr(nf, op.name)(**arguments)
                results.add(tuple(z.tobytes() for z in as_tuple(result)))
            assert len(results) == 1
