"""The selection family: elements by their rank in a slice. Zeros are equal, and NaN is largest."""

import math
from collections.abc import Sequence

from ndforge.codegen.families.folds import element
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.casts import cast
from ndforge.codegen.trace.values import Value, is_nan, signed, where
from ndforge.reference.core.dtypes import INT32, INT64, DType

_SLACK = 16
"""Keys after the end of each array: room for the longest vector."""
_SHORT_ROW = 32
_LONG_ROW = 1 << 15


def _reflected(bits: Value) -> Value:
    """Turns sign and magnitude into an integer of the same order, and back again."""
    return bits ^ ((bits >> bits.dtype.bits - 1).bits() >> 1).view(bits.dtype)


def _key_of(x: Value, key: DType) -> Value:
    """An integer with the order of x."""
    if x.dtype.is_float:
        reflected = _reflected((x + 0).view(signed(x.dtype)))  # the sum is never -0
        return where(is_nan(x), key.highest, cast(reflected, key))
    return (
        x.view(key) ^ key.lowest
        if x.dtype.kind == "u" and x.dtype.size == key.size
        else cast(x, key)
    )


def _value_of(key: Value, dtype: DType) -> Value:
    """Undoes `_key_of`."""
    if dtype.is_float:
        return _reflected(cast(key, signed(dtype))).view(dtype)
    is_offset = dtype.kind == "u" and dtype.size == key.dtype.size
    return cast(key ^ key.dtype.lowest if is_offset else key, dtype)


def _write(dtype: DType, key: DType, descends: bool, keeps_positions: bool) -> str:
    from ndforge.codegen.source.emit import inline_function
    from ndforge.codegen.source.templates import render

    x, bound, found = element(dtype), element(dtype), element(key)
    functions = {
        "key": ([(x, "x")], ~_key_of(x, key) if descends else _key_of(x, key)),
        "value": ([(found, "x")], _value_of(~found if descends else found, dtype.working)),
        # True at least wherever the key of x is no higher than the bound's.
        "near": ([(x, "x"), (bound, "bound")], ~(x < bound if descends else x > bound)),
    }
    return render(
        "selection.c.j2",
        name="descending" if descends else "ascending",
        dtype=dtype,
        key=key,
        keeps_positions=keeps_positions,
        short=_SHORT_ROW,
        bodies=[
            inline_function(f"{name}_body", inputs, [(z, "z")], 1)
            for name, (inputs, z) in functions.items()
        ],
    )


def _axes_last(view: View, axes: Sequence[int]) -> View:
    return view.transpose([*(axis for axis in range(view.ndim) if axis not in axes), *axes])


def _as_rows(plan: Planner, x: View, axes: Sequence[int]) -> View:
    x, kept = _axes_last(x, axes), x.ndim - len(axes)
    rows, row = x.merged(0, kept), x.merged(kept, x.ndim)
    if x.is_plain and rows and row and (row[1] == x.itemsize or row[0] <= _SHORT_ROW):
        return x.restride((rows[0], row[0]), (rows[1], row[1]))
    count, n, size = math.prod(x.shape[:kept]), math.prod(x.shape[kept:]), x.dtype.size
    return plan.readable(x).restride((count, n), (n * size, size))


def _select(
    plan: Planner,
    descends: bool,
    rows: View,
    outputs: Sequence[View],
    ranks: range,
    keeps_positions: bool,
    flag: bool,
) -> None:
    count, n = rows.shape
    key = INT32 if rows.itemsize < 8 and n <= INT32.highest - _SLACK else INT64
    kernel = Kernel(_write, (rows.dtype, key, descends, keeps_positions))
    if not count or not ranks:
        return plan.link(kernel)
    # The kept keys and a spare array; with positions, the spare one also serves the sort.
    room = n + _SLACK
    keys = 2 * room + (max(room, 2 * len(ranks)) if keeps_positions else 0)
    shares_rows = n >= _LONG_ROW and (count == 1 or (count < 4 and len(ranks) < n // 16))
    shared = [plan.scratch((keys,), key)] if shares_rows else []
    return plan.run(
        kernel,
        [rows, *outputs, *shared],
        [count, *rows.strides, n, ranks[0], ranks[-1], room, shares_rows, flag],
        work=count * (8 * n + 32 * len(ranks) + 128),
        workspace=0 if shares_rows else keys * key.size,
    )


def leading(
    plan: Planner, x: View, values: View, positions: View, axis: int, descends: bool, sorts: bool
) -> None:
    """The smallest or largest elements, as many as `values` has along `axis`; ties stay in order.

    Unless `sorts`, they come in the order that they have in x.
    """
    outputs = [plan.writable(_axes_last(z, [axis])) for z in (values, positions)]
    ranks = range(values.shape[axis])
    _select(plan, descends, _as_rows(plan, x, [axis]), outputs, ranks, True, sorts)


def ranked(
    plan: Planner,
    x: View,
    outputs: Sequence[View],
    axes: Sequence[int],
    rank: int,
    spreads_nan: bool = False,
) -> None:
    """Each slice's element of `rank`, from 0 for the smallest; a second output gets the next one.

    With `spreads_nan`, a slice that holds a NaN gives NaN.
    """
    rows = _as_rows(plan, x, sorted(axes, key=lambda axis: -abs(x.strides[axis])))
    written = [plan.writable(z) for z in outputs]
    ranks = range(rank, rank + len(outputs))
    _select(plan, False, rows, [written[0], written[-1]], ranks, False, spreads_nan)
