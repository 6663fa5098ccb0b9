"""Finding the true elements of a condition, or choosing by it. Anything but 0 is true."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, INT64
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import FROM_DATA, Outcome, require_shape, result_type
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.elementwise.choices import chosen, condition_along_first_axis, select
from ndforge.reference.index._libnd4j import in_dtype_of


def true_indices(cond: Tensor) -> list[Index]:
    return [i for i in indices(cond.shape) if cond[i]]


def _require_both(x: Operand | None, y: Operand | None) -> tuple[Operand, Operand]:
    if x is None or y is None:
        raise ValueError(f"{'x' if x is None else 'y'} is missing; expected both x and y")
    return x, y


def matrix_or_choice(cond: Operand, x: Operand | None, y: Operand | None) -> Outcome:
    if x is None and y is None:
        return Outcome([((FROM_DATA, cond.ndim), INT64)], BOOL)
    return chosen(cond, *_require_both(x, y), None)


def condition_and_choices(draw: Draw, min_rank: int = 0) -> Arguments:
    shape = draw.shape(min_rank)
    if draw.chance():
        return {"cond": draw.array(shape, draw.choice(BOOL, BOOL, draw.dtype))}
    x, y = draw.array(shape), draw.array(draw.broadcastable(shape))
    return {"cond": draw.array(draw.broadcastable(shape), BOOL), "x": x, "y": y}


def _adapt_choice(arguments: Arguments) -> None:
    if "y" in arguments:
        condition_along_first_axis(arguments)
        del arguments["dtype"]
        arguments["y"] = in_dtype_of(arguments["x"], arguments["y"])


WHERE = Libnd4j("Where", inputs="cond x? y?", adapt=_adapt_choice)


@op(matrix_or_choice, condition_and_choices, ALL, WHERE)
def where(z: Tensor, /, cond: Tensor, x: Tensor | None = None, y: Tensor | None = None) -> None:
    """z = x where `cond` is true, else y; or, without those, its true elements' coordinates

    The coordinates are the rows of a matrix, in C order. In `execute`, a vector of conditions
    chooses along the first axis, not the last.

    NumPy: `np.argwhere(cond) if x is None else np.where(cond, x, y)`
    PyTorch: `torch.argwhere(cond) if x is None else torch.where(cond, x, y)`

    >>> nf.where([[0, 3], [5, 0]])
    array([[0, 1],
           [1, 0]])
    >>> nf.where([True, False], [1, 2], -1)
    array([ 1, -1])
    """
    if x is not None and y is not None:
        select.loops(z, cond, x, y)
        return
    found = true_indices(cond)
    z.allocate((len(found), cond.ndim))
    for k, axis in indices(z.shape):
        z[k, axis] = found[k][axis]


def vectors_or_choice(cond: Operand, x: Operand | None, y: Operand | None, place: bool) -> Outcome:
    if place:
        x, y = _require_both(x, y)
        require_shape("cond", cond, x.shape)
        return Outcome([(x.shape, result_type(x, y))], result_type(x, y), dtypes={"cond": BOOL})
    if x is not None or y is not None:
        return matrix_or_choice(cond, x, y)
    if not cond.ndim:
        raise ValueError("cond has shape (); expected at least one axis")
    return Outcome([((FROM_DATA,), INT64)] * cond.ndim, BOOL)


def enough_values(cond: Any, y: Any, place: bool) -> None:
    if place and np.size(y) < (needed := np.count_nonzero(cond)):
        raise ValueError(
            f"y has {np.size(y)} elements; expected {needed}, one for each true element"
        )


def condition_and_values(draw: Draw) -> Arguments:
    if draw.chance(0.7):
        return condition_and_choices(draw, min_rank=1)
    cond = draw.array(draw.shape(), BOOL)
    y = draw.array((int(np.count_nonzero(cond)) + draw.choice(0, 0, 3),))
    return {"cond": cond, "x": draw.array(cond.shape), "y": y, "place": True}


def _adapt_placing(arguments: Arguments) -> None:
    if "y" not in arguments or arguments["cond"].shape != arguments["x"].shape:
        return _adapt_choice(arguments)
    arguments["y"] = in_dtype_of(arguments["x"], arguments["y"])
    if arguments["y"].size == 1:
        arguments["x"], arguments["y"] = arguments["y"].reshape(()), arguments["x"]
    else:
        arguments["place"] = True


WHERE_NP = Libnd4j(inputs="cond x? y?", adapt=_adapt_placing)


@op(vectors_or_choice, condition_and_values, ALL, WHERE_NP, check=enough_values)
def where_np(
    z: Sequence[Tensor],
    /,
    cond: Tensor,
    x: Tensor | None = None,
    y: Tensor | None = None,
    *,
    place: bool = False,
) -> None:
    """z[axis][k] = the coordinate on that axis of the k-th true element, in C order

    With x and y, z[0] is `where(cond, x, y)`. With `place` too, z[0] is x, except that the
    true positions take the elements of y in turn. `execute` places whenever `cond` has the
    shape of x, and there a y of one element serves every position.

    NumPy: `cond.nonzero() if x is None else (np.place(z := x.copy(), cond, y) or z)
        if place else np.where(cond, x, y)`
    PyTorch: `torch.where(cond)` if `x is None and y is None`

    >>> nf.where_np([[0, 3], [5, 7]])
    (array([0, 1, 1]), array([1, 0, 1]))
    >>> nf.where_np([False, True, True], [1, 2, 3], [8, 9], place=True)
    (array([1, 8, 9]),)
    """
    if x is None or y is None:
        found = true_indices(cond)
        for axis, coordinates in enumerate(z):
            coordinates.allocate((len(found),))
            for k, i in enumerate(found):
                coordinates[k] = i[axis]
    elif place:
        turns = {i: k for k, i in enumerate(true_indices(cond))}
        for i in indices(x.shape):
            z[0][i] = y.flat[turns[i]] if i in turns else x[i]
    else:
        select.loops(z[0], cond, x, y)
