"""What `out=` must be, on every backend, and how finished results get into it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.dtypes import can_cast, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.operand import Array, as_array
from ndforge.reference.core.rules import FROM_DATA, Spec

_MOST_AXES, _SURELY_FEW = 64, 1 << 24


def require_room(name: str, specs: Sequence[Spec | None]) -> None:
    """Refuse a result that cannot be allocated, before any work that grows with its size."""
    for shape, dtype in filter(None, specs):
        if len(shape) > _MOST_AXES:
            raise ValueError(
                f"{name}: the result has {len(shape)} axes; expected {_MOST_AXES} at most"
            )
        if 0 < math.prod(shape) < _SURELY_FEW:
            continue
        try:
            np.empty([max(size, 0) for size in shape], dtype.numpy)  # touches no page
        except (ValueError, MemoryError):
            error = MemoryError if min(shape) > 0 else ValueError
            raise error(f"{name}: cannot allocate a {dtype} result of shape {shape}") from None


def checked_out(name: str, out: Any, specs: Sequence[Spec | None]) -> list[Array]:
    """`out` as a list with an array for each result of the op called `name`."""
    arrays = list(out) if isinstance(out, tuple | list) else [out]
    present = [spec for spec in specs if spec]
    try:
        if len(arrays) != len(present):
            raise ValueError(f"got {len(arrays)} arrays; expected {len(present)}")
        for array, spec in zip(arrays, present, strict=True):
            _check_array(array, spec)
        if len(arrays) > 1 and _share_memory(arrays):
            raise ValueError("two of the arrays share memory; expected one for each result")
    except INPUT_ERRORS as error:
        raise prefixed(f"{name}: out", error) from None
    return arrays


def _check_array(array: Any, spec: Spec) -> None:
    shape, dtype = spec
    if not isinstance(array, np.ndarray):
        raise TypeError(f"got {type(array).__name__}; expected a NumPy array")
    given = from_numpy(as_array(array).dtype)
    if array.shape != shape and FROM_DATA not in shape:
        raise ValueError(f"got shape {array.shape}; expected {shape}")
    if not can_cast(dtype, given):
        raise TypeError(
            f"got dtype {given}; expected one that {dtype} casts to, same kind or wider"
        )
    if not array.flags.writeable:
        raise ValueError("got a read-only array; expected a writable one")
    if not array.flags.forc and _overlaps_itself(array):
        raise ValueError("its elements share memory with each other; expected distinct elements")


def _share_memory(arrays: list[Array]) -> bool:
    """Compares only those whose bounds overlap, so that a long list takes little time."""
    bounds = [np.lib.array_utils.byte_bounds(array) for array in arrays]
    within_reach: list[int] = []
    for k in sorted(range(len(arrays)), key=bounds.__getitem__):
        within_reach = [j for j in within_reach if bounds[j][1] > bounds[k][0]]
        if any(np.shares_memory(arrays[j], arrays[k]) for j in within_reach):
            return True
        within_reach.append(k)
    return False


def _overlaps_itself(array: Array) -> bool:
    """If two elements overlap, so do two with index 0 before the first axis that they differ on."""
    return any(
        np.shares_memory(array[(0,) * axis + (slice(1),)], array[(0,) * axis + (slice(1, None),)])
        for axis in range(array.ndim)
    )
