"""Arrays as sets. Elements match as `==` does: the two zeros are equal, and NaN matches nothing."""

from collections.abc import Iterable, Sequence

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, INT64
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import FROM_DATA, Outcome, require_rank, result_type
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Number, Tensor


def matchable(elements: Iterable[Number]) -> list[Number]:
    return [value for value in map(plain, elements) if value == value]


def survivors(x: Operand, y: Operand) -> Outcome:
    require_rank("x", x, 1)
    outputs = [((FROM_DATA,), x.dtype), ((FROM_DATA,), INT64)]
    return Outcome(outputs, x.dtype, dtypes={"y": None})


def overlapping_lists(draw: Draw) -> Arguments:
    x = draw.array((draw.size(draw.most, empty=True),))
    y = draw.array(draw.shape(max_rank=2), draw.choice(*ALL) if draw.chance(0.15) else None)
    if x.size and draw.chance():
        y = draw.lay_out(x[draw.uniform(y.shape, 0, x.size - 1, INT64)])
    return {"x": x, "y": y}


@op(survivors, overlapping_lists, ALL)
def listdiff(values: Tensor, indices: Tensor, /, x: Tensor, y: Tensor) -> None:
    """The elements of the vector x that are not in y, in order, and their positions in x

    Repeats are kept, and so is NaN. Values of different dtypes are compared exactly.

    NumPy: `x[~np.isin(x, y)], np.flatnonzero(~np.isin(x, y))`. `np.setdiff1d` sorts, and drops
        repeats.
    PyTorch: `x[~torch.isin(x, y)], torch.where(~torch.isin(x, y))[0]`

    >>> nf.listdiff([5, 1, 5, 3, 2], [2, 1])
    (array([5, 5, 3]), array([0, 2, 3]))
    """
    unwanted = set(matchable(y.flat))
    kept = [i for i in range(x.size) if plain(x[i]) not in unwanted]
    values.allocate((len(kept),))
    indices.allocate((len(kept),))
    for k, i in enumerate(kept):
        values[k], indices[k] = x[i], i


def one_verdict(arrays: list[Operand]) -> Outcome:
    filled = [x for x in arrays if x.size]
    dtype = result_type(*filled) if filled else BOOL
    for k, x in enumerate(arrays):
        if x.size and x.dtype.is_integer and dtype.is_float and x.dtype.bits > dtype.precision:
            raise TypeError(
                f"arrays[{k}] is {x.dtype}, which the arrays' common dtype {dtype} cannot hold "
                "exactly; expected dtypes that one of them holds, so cast them first"
            )
    return Outcome([((), BOOL)], dtype)


def nearly_distinct(draw: Draw) -> Arguments:
    arrays = [draw.array(draw.shape(max_rank=2)) for _ in range(draw.integer(1, 3))]
    if draw.chance(0.7):
        bits = np.concatenate([x.astype(draw.dtype.numpy).ravel() for x in arrays])
        distinct = np.unique(bits.view(f"u{bits.itemsize}")).view(bits.dtype)
        repeated = [distinct[draw.integer(0, distinct.size) :][:1]] if draw.chance() else []
        pieces = np.split(distinct, [draw.integer(0, distinct.size)]) + repeated
        arrays = [draw.lay_out(piece) for piece in pieces]
    return {"arrays": arrays}


@op(one_verdict, nearly_distinct, ALL, Libnd4j(inputs="arrays*"))
def multi_unique(z: Tensor, /, arrays: Sequence[Tensor]) -> None:
    """z = whether no value occurs twice, within an array or across them

    NumPy: `(np.unique_counts(np.concatenate(arrays, axis=None)).counts == 1).all()`
    PyTorch: none

    >>> nf.multi_unique([[1, 2], [[3], [4]]]), nf.multi_unique([[1, 2], [3, 1]])
    (array(True), array(False))
    """
    values = matchable(element for x in arrays for element in x.flat)
    z[()] = len(set(values)) == len(values)
