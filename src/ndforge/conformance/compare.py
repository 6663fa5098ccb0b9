"""When a result matches a case: libnd4j's rules, with its tolerances."""

import numpy as np

from ndforge.conformance.cases import Expectation
from ndforge.reference.core.operand import Array


def require_equal(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"{what} is {actual}; expected {expected}")


def check_output(actual: Array, expectation: Expectation) -> None:
    what, stored = f"output {expectation.output}", expectation.value
    if "shape" in expectation.check:
        require_equal(f"the shape of {what}", actual.shape, tuple(stored.shape))
    if "dtype" in expectation.check:
        require_equal(f"the dtype of {what}", actual.dtype.name, stored.dtype)
    if "values" in expectation.check:
        a, b = _paired(what, actual, stored.build())
        with np.errstate(all="ignore"):
            allowed = expectation.eps * np.maximum(1, np.maximum(abs(a), abs(b)))
            is_close = np.isfinite(a) & np.isfinite(b) & (abs(a - b) <= allowed)
        _require_all(what, a, b, is_close | (a == b) | (np.isnan(a) & np.isnan(b)))


def check_gradient(what: str, actual: Array, estimate: Array) -> None:
    a, b = _paired(what, actual, estimate)
    with np.errstate(all="ignore"):
        error = abs(a - b)
        _require_all(what, a, b, (error < 1e-6) | (error / (abs(a) + abs(b)) <= 1e-5))


def _paired(what: str, actual: Array, expected: Array) -> tuple[Array, Array]:
    """Both in float64 and in the shape of `actual`, so that their elements pair up."""
    require_equal(f"the size of {what}", actual.size, expected.size)
    return np.asarray(actual, float), np.asarray(expected, float).reshape(actual.shape)


def _require_all(what: str, actual: Array, expected: Array, matches: Array) -> None:
    if not matches.all():
        index = np.unravel_index(np.argmin(matches), actual.shape)
        raise AssertionError(
            f"{what} is {actual[index]} at {list(map(int, index))}; expected {expected[index]}"
            f" ({np.count_nonzero(~matches)} of {actual.size} elements differ)"
        )
