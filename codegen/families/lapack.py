"""The LAPACK family: a driver, made of SciPy's routines, runs on each matrix of a batch."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ndforge.codegen.families.index_map import move
from ndforge.codegen.native import lapack
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape

DRIVERS = (
    *("cholesky", "cholesky_log_determinant", "lu", "lu_determinant", "lu_solve", "lu_inverse"),
    *("substitution", "qr", "least_squares", "svd", "eigenpairs", "schur_root"),
)
_OUTPUTS = 3
_MOST_ROOM_FOR_EACH_THREAD = 1 << 25  # bytes; larger matrices go one at a time
_LINE, _SAME_SETS = 64, 512


class Room(NamedTuple):
    """What a driver may use for one matrix: three more, by columns, and two vectors."""

    w: tuple[int, int] = (0, 0)
    u: tuple[int, int] = (0, 0)
    v: tuple[int, int] = (0, 0)
    reals: int = 0
    integers: int = 0


def _write(dtype: DType, integer_bits: int) -> str:
    from ndforge.codegen.source.templates import render  # loads Jinja

    routines = lapack.BLAS + lapack.LAPACK
    return render("lapack.c.j2", dtype=dtype, bits=integer_bits, routines=routines, drivers=DRIVERS)


def _leading_dimension(view: View) -> tuple[int, bool] | None:
    """With whether the matrices lie by rows, if BLAS can read them where they are."""
    for by_rows in True, False:
        lines, length = view.shape[1:][:: 1 if by_rows else -1]
        apart, step = view.strides[1:][:: 1 if by_rows else -1]
        if length <= 1 or step == view.itemsize:
            leading = apart // view.itemsize if lines > 1 else max(length, 1)
            if max(length, 1) <= leading < 1 << 31:
                return leading, by_rows
    return None


def _input(plan: Planner, view: View, batch: Shape, dtype: DType) -> tuple[View, list[int]]:
    """The batch along one axis, and its `batch` of lapack.c.j2."""
    view = view.seen_as(dtype).broadcast_to(batch + view.shape[-2:])
    shape = (math.prod(batch), *view.shape[-2:])
    merged = view.reshaped(shape) if view.is_plain else None
    if not (merged and (layout := _leading_dimension(merged))):
        packed = plan.scratch(view.shape, dtype)
        move(plan, view, packed)
        merged, layout = packed.reshaped(shape), (max(shape[2], 1), True)
    assert merged
    return merged, [merged.strides[0], *shape[1:], *layout]


def _laid_out(room: Room, size: int) -> tuple[list[int], int]:
    """The `room` of lapack.c.j2, and its bytes. Long columns start on lines, in several sets."""
    fields, end = [], 0
    for rows, cols in (*room[:3], (room.reals, 1), (room.integers * 8 // size, 1)):
        apart = max(rows, 1) * size
        if apart > _LINE:
            apart += -apart % _LINE
            apart += _LINE * (apart % _SAME_SETS == 0)
        fields += [end, rows, cols, apart // size]
        end += apart * cols + -apart * cols % _LINE
    return fields, end


def for_each_matrix(
    plan: Planner,
    driver: str,
    batch: Shape,
    inputs: Sequence[View],
    outputs: Sequence[View | None],
    room: Room,
    options: tuple[int, int] = (0, 0),
    scalar: View | None = None,
) -> None:
    """Inputs are one or two batches of matrices, broadcast to `batch`. A driver may refuse one."""
    dtype, count = plan.call.outcome.dtype.working, math.prod(batch)
    given = [_input(plan, view, batch, dtype) for view in inputs]
    (a, a_layout), (b, b_layout) = given[0], given[-1]
    fields, room_bytes = _laid_out(room, dtype.size)
    if max(*fields[3::4], *a.shape[1:], *b.shape[1:]) >= 2 ** (lapack.integer_bits() - 1):
        raise ValueError(
            f"{plan.call.op.name}: the matrices have shape {a.shape[1:]}; expected smaller ones, "
            f"since SciPy's LAPACK counts in {lapack.integer_bits()} bits"
        )

    # A later matrix may be refused, so the caller's `out` is written only at the end.
    present = list(filter(None, outputs))
    results = [
        plan.scratch(z.shape, z.dtype.working)
        if plan.has_out or z.dtype is not z.dtype.working
        else z
        for z in present
    ]
    steps = [math.prod(z.shape[len(batch) :]) * z.itemsize for z in results]
    unused = _OUTPUTS - len(results)
    is_shared = count == 1 or room_bytes > _MOST_ROOM_FOR_EACH_THREAD
    shared = plan.scratch((room_bytes // dtype.size * is_shared,), dtype)
    rows, cols = a.shape[1:]
    cost = 2048 + max(rows, cols, b.shape[2]) * (min(rows, cols) + 32) * min(rows, cols)
    plan.run(
        Kernel(_write, (dtype, lapack.integer_bits())),
        [
            *(plan.constant(lapack.library(dtype)), shared, a, b),
            plan.readable(scalar) if scalar else shared,
            *results,
            *[shared] * unused,
        ],
        [
            *(DRIVERS.index(driver), count * any(steps), cost, is_shared, *options),
            *(*a_layout, *b_layout, *steps, *[0] * unused, *fields),
        ],
        work=count * cost,
        workspace=0 if is_shared else room_bytes,
    )
    for result, z in zip(results, present, strict=True):
        if result is not z:
            plan.copy(result, z)
