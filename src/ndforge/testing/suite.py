"""A whole backend as pytest tests."""

from collections.abc import Callable, Sequence
from typing import Any

from ndforge.reference.core.dtypes import as_dtype
from ndforge.registry import select
from ndforge.testing.checker import reports


def suite(
    backend: str, ops: Sequence[str] = (), dtypes: Sequence[Any] | None = None, **options: Any
) -> Callable[..., None]:
    """A test with a case for each op and dtype. Assign it to a name that starts with `test_`.

    `ops` holds ops or families; by default, all. What the backend lacks is skipped.
    """
    import pytest

    wanted = None if dtypes is None else list(map(as_dtype, dtypes))
    pairs = [
        (op.name, dtype.name)
        for op in select(ops)
        for dtype in op.dtypes
        if wanted is None or dtype in wanted
    ]
    if not pairs:
        raise ValueError(f"none of the ops {list(ops)} takes any of the dtypes {wanted}")

    @pytest.mark.parametrize(("op", "dtype"), pairs)
    def test(op: str, dtype: str) -> None:
        (report,) = reports(op, backend=backend, dtypes=[dtype], **options)
        if report.status == "unsupported":
            pytest.skip(report.message)
        if report.status == "failed":
            pytest.fail(str(report), pytrace=False)

    return test
