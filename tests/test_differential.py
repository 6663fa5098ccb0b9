"""Every op's C kernels against its reference, judged by the reference's own bounds."""

from itertools import islice

from drawn_cases import (
    EVERY_DTYPE,
    cases_of_about,
    check_case,
    check_drawn,
    every_op,
    every_op_and_dtype,
)
from support import as_tuple, threads

import ndforge as nf

LARGER_CASES = 2 if EVERY_DTYPE else 1


@every_op_and_dtype
def test_drawn_cases(op, dtype):
    check_drawn("c", op, dtype)


@every_op
def test_several_tiles(op):
    for draw, arguments in islice(cases_of_about(op, 4000 if EVERY_DTYPE else 1200), LARGER_CASES):
        check_case("c", op, draw, arguments)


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
