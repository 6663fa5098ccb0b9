"""Whether two libraries did the same job.

This catches a workload that asks them for different things. It is loose enough for any order of
summation; the differential tests, not this, hold ndforge to its error bounds.
"""

from collections.abc import Sequence

import numpy as np

from ndforge.reference.core.operand import Array

TOLERANCES = {"float64": 1e-11, "float32": 1e-4, "float16": 2**-9, "bfloat16": 2**-6}
"""Relative to an element's magnitude plus the mean magnitude, which allows for cancellation."""


def difference(
    ours: Sequence[Array], theirs: Sequence[Array], slack: float = 1.0, is_random: bool = False
) -> str | None:
    """The first way in which `theirs` differs from `ours`, in words."""
    if len(ours) != len(theirs):
        return f"gives {len(theirs)} results where ndforge gives {len(ours)}"
    for position, (expected, actual) in enumerate(zip(ours, theirs, strict=True)):
        if found := _compare(expected, actual, slack, is_random):
            return f"result {position} {found}"
    return None


def _compare_moments(ours: Array, theirs: Array) -> str | None:
    """Within eight standard errors. A few numbers say too little about those to be judged."""
    for name, power in (("mean", 1), ("mean square", 2)) if ours.size >= 30 else ():
        a, b = ours.astype(float) ** power, theirs.astype(float) ** power
        if not abs(a.mean() - b.mean()) <= 8 * np.sqrt((a.var() + b.var()) / a.size):
            return f"has a {name} of {b.mean():.4g} where ndforge has {a.mean():.4g}"
    return None


def _compare(ours: Array, theirs: Array, slack: float, is_random: bool) -> str | None:
    if ours.shape != theirs.shape:
        return f"has shape {theirs.shape} where ndforge has {ours.shape}"
    # Libraries differ in the width of their indices and counts.
    if ours.dtype != theirs.dtype and not {ours.dtype.kind, theirs.dtype.kind} <= set("iu"):
        return f"has dtype {theirs.dtype} where ndforge has {ours.dtype}"
    if is_random:
        return _compare_moments(ours, theirs)
    agrees = ours == theirs
    if ours.dtype.name in TOLERANCES and not agrees.all():
        tolerance = slack * TOLERANCES[ours.dtype.name]
        wide = np.float64 if ours.itemsize == 8 else np.float32
        ours, theirs = ours.astype(wide, copy=False), theirs.astype(wide, copy=False)
        typical = np.abs(np.where(np.isfinite(ours), ours, 0)).mean(dtype=np.float64)
        agrees = np.isclose(theirs, ours, tolerance, tolerance * float(typical), equal_nan=True)
    if agrees.all():
        return None
    at = tuple(map(int, np.unravel_index(np.argmin(agrees), ours.shape)))
    return (
        f"differs in {ours.size - np.count_nonzero(agrees)} of {ours.size} elements: "
        f"{theirs[at]} at {at} where ndforge has {ours[at]}"
    )
