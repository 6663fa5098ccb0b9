"""Every op on the backend "cuda": the differential tests, and libnd4j's tests.

`make test` leaves this out, since emulating it takes long. See docs/cuda.md.
"""

from itertools import islice

import pytest
from cuda_support import any_gpu  # noqa: F401
from drawn_cases import CASES, cases_of_about, check_case, check_drawn, every_op, every_op_and_dtype
from stored_cases import LATER_CASES, OWN_CASES
from support import as_tuple

import ndforge as nf
from ndforge.conformance import missing_ops, run_case
from ndforge.conformance.differences import differences

pytestmark = pytest.mark.usefixtures("any_gpu")


@every_op_and_dtype
def test_drawn_cases(op, dtype):
    check_drawn("cuda", op, dtype)


@every_op
def test_many_blocks(op):
    """The same bits every time, too."""
    for size in (4000, 70_000):
        for draw, arguments in islice(cases_of_about(op, size), max(CASES // 7, 1)):
            check_case("cuda", op, draw, arguments, is_large=size > 4000)
            results = [getattr(nf, op.name)(**arguments, backend="cuda") for _ in range(2)]
            assert len({tuple(z.tobytes() for z in as_tuple(each)) for each in results}) == 1


@pytest.mark.parametrize(
    "case", [c for c in OWN_CASES + LATER_CASES if not missing_ops(c)], ids=lambda case: case.id
)
def test_libnd4j(case):
    status, reason = run_case(case, "cuda")
    if status in ("disabled", "unsupported"):
        pytest.skip(reason)
    assert status == ("differs" if case.id in differences() else "passed"), reason
