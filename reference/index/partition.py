"""Dealing rows out to several arrays, and putting them back together."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices as each_index
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import FROM_DATA, Outcome, float_type, require_shape, result_type
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.index._draws import draw_index_shape, draw_indices
from ndforge.reference.index._libnd4j import adapt_indices, in_dtype_of, in_float_of, whole
from ndforge.reference.index._shared import MOST_ROWS, check_indices, index_dtype, row_shape

MOST_PARTITIONS = 1 << 24


def dealt(partitions: Tensor, count: int) -> list[list[Index]]:
    """For each partition, the indices that name it, in C order."""
    hands: list[list[Index]] = [[] for _ in range(count)]
    for k in each_index(partitions.shape):
        hands[partitions[k]].append(k)
    return hands


def list_of_parts(x: Operand, partitions: Operand, num_partitions: int) -> Outcome:
    if not 1 <= num_partitions <= MOST_PARTITIONS:
        raise ValueError(f"num_partitions is {num_partitions}; expected 1 to {MOST_PARTITIONS}")
    part = (FROM_DATA, *row_shape("x", x, "partitions", partitions)), x.dtype
    dtypes = {"partitions": index_dtype("partitions", partitions)}
    return Outcome([part] * num_partitions, x.dtype, dtypes=dtypes)


def partitions_exist(partitions: Any, num_partitions: int) -> None:
    check_indices("partitions", partitions, num_partitions, from_end=False)


def rows_and_partitions(draw: Draw) -> Arguments:
    shape, count = draw.shape(), draw.choice(1, 2, 3, 5, 17)
    keyed = shape[: draw.choice(1, draw.integer(0, len(shape)))]
    partitions = draw_indices(draw, keyed, count, from_end=False)
    return {"x": draw.array(shape), "partitions": partitions, "num_partitions": count}


PARTITION = Libnd4j(i_args="num_partitions", adapt=adapt_indices)


@op(list_of_parts, rows_and_partitions, ALL, PARTITION, check=partitions_exist)
def dynamic_partition(
    z: Sequence[Tensor], /, x: Tensor, partitions: Indices, num_partitions: int
) -> None:
    """z[p] = the rows x[k] with partitions[k] = p, in order

    `partitions` has the shape of some first axes of x. One outside 0 to `num_partitions` - 1 is an
    error, where libnd4j drops its row.

    NumPy: `[x[partitions == p] for p in range(num_partitions)]`
    PyTorch: `[x[partitions == p] for p in range(num_partitions)]`

    >>> nf.dynamic_partition([10, 20, 30, 40], [1, 0, 1, 1], 2)
    (array([20]), array([10, 30, 40]))
    """
    row = x.shape[partitions.ndim :]
    for part, hand in zip(z, dealt(partitions, num_partitions), strict=True):
        part.allocate((len(hand), *row))
        for at, k in enumerate(hand):
            for j in each_index(row):
                part[at, *j] = x[*k, *j]


def parts_returned(
    x: Operand, partitions: Operand, grad: list[Operand], num_partitions: int | None
) -> Outcome:
    if not grad or num_partitions not in (None, len(grad)):
        expected = f"{num_partitions or 'at least 1'}, one for each partition"
        raise ValueError(f"grad has {len(grad)} arrays; expected {expected}")
    row = row_shape("x", x, "partitions", partitions)
    for p, part in enumerate(grad):
        require_shape(f"grad[{p}]", part, (part.shape[0] if part.ndim else 1, *row))
    dtype = float_type(x, *grad)
    dtypes = {"partitions": index_dtype("partitions", partitions)}
    return Outcome([(x.shape, dtype)], dtype, dtypes=dtypes)


def parts_fit(partitions: Any, grad: list[Array]) -> None:
    partitions_exist(partitions, len(grad))
    for p, count in enumerate(np.bincount(np.ravel(partitions).astype(int), minlength=len(grad))):
        if len(grad[p]) != count:
            raise ValueError(f"grad[{p}] has {len(grad[p])} rows; expected its partition's {count}")


def rows_and_grads(draw: Draw) -> Arguments:
    arguments = rows_and_partitions(draw)
    partitions, count = arguments["partitions"], arguments["num_partitions"]
    row = arguments["x"].shape[partitions.ndim :]
    grad = [draw.array((int(np.sum(partitions == p)), *row)) for p in range(count)]
    return arguments | {"grad": grad}


def _adapt_grad(arguments: Arguments) -> None:
    adapt_indices(arguments)
    arguments["grad"] = [in_float_of(arguments["x"], part) for part in arguments.get("grad", ())]


PARTITION_BP = PARTITION._replace(
    inputs="x partitions grad*", adapt=_adapt_grad, placeholder_for="partitions"
)


@op(parts_returned, rows_and_grads, FLOATS, PARTITION_BP, check=parts_fit)
def dynamic_partition_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    partitions: Indices,
    grad: Sequence[Tensor],
    num_partitions: int | None = None,
) -> None:
    """Gradient of the partition: each row of grad[p] goes back to where its row of x came from.

    `execute` also returns zeros for the partitions.

    >>> nf.dynamic_partition_bp(np.zeros(3), [1, 0, 1], [[5.0], [6.0, 7.0]])
    array([6., 5., 7.])
    """
    for part, hand in zip(grad, dealt(partitions, len(grad)), strict=True):
        for at, k in enumerate(hand):
            for j in each_index(x.shape[partitions.ndim :]):
                grad_x[*k, *j] = part[at, *j]


def stitched(indices: list[Operand], data: list[Operand]) -> Outcome:
    if not data or len(indices) != len(data):
        got = f"{len(indices)} arrays of indices and {len(data)} of data"
        raise ValueError(f"got {got}; expected as many of each, and at least one")
    row = row_shape("data[0]", data[0], "indices[0]", indices[0])
    for n, (places, rows) in enumerate(zip(indices, data, strict=True)):
        index_dtype(f"indices[{n}]", places)
        require_shape(f"data[{n}]", rows, places.shape + row)
    dtype = result_type(*[rows for rows in data if rows.size] or data)
    return Outcome([((FROM_DATA, *row), dtype)], dtype, dtypes={"indices": None})


def places_exist(indices: list[Array]) -> None:
    for n, places in enumerate(indices):
        check_indices(f"indices[{n}]", places, MOST_ROWS, from_end=False)


def pieces_and_places(draw: Draw) -> Arguments:
    row, count = draw.shape(min_rank=1)[1:], draw.integer(1, 4)
    rows = max(draw.most // max(math.prod(row), 1), 1)
    shapes = [draw_index_shape(draw, rows // draw.choice(1, count)) for _ in range(count)]
    return {
        "indices": [draw_indices(draw, shape, rows, from_end=False) for shape in shapes],
        "data": [draw.array(shape + row) for shape in shapes],
    }


def _adapt_halves(arguments: Arguments) -> None:
    """To libnd4j, the shape of an empty pair is no matter."""
    inputs = arguments.pop("inputs", ())
    if len(inputs) % 2:
        raise ValueError(f"got {len(inputs)} inputs; expected indices, then as many arrays of data")
    pairs = list(zip(inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :], strict=True))
    pairs = [(places, rows) for places, rows in pairs if places.size or rows.size] or pairs[:1]
    arguments["indices"] = [whole(places) for places, _ in pairs]
    arguments["data"] = [in_dtype_of(pairs[0][1], rows) for _, rows in pairs]


STITCH = Libnd4j(inputs="inputs*", adapt=_adapt_halves)


@op(stitched, pieces_and_places, ALL, STITCH, check=places_exist)
def dynamic_stitch(z: Tensor, /, indices: Sequence[Tensor], data: Sequence[Tensor]) -> None:
    """z[indices[n][k]] = data[n][k], for each n and k in turn, so that the last repeat wins

    z has a row for each index up to the largest, and those that are not named are 0. A negative
    index is an error.

    NumPy: `[z := np.zeros((1 + max(int(k.max()) for k in indices),
        *data[0].shape[indices[0].ndim:]), data[0].dtype), *map(z.__setitem__, indices, data)][0]`
        if `all(k.size for k in indices)`
    PyTorch: none

    >>> nf.dynamic_stitch([[0, 2], [1, 4]], [[10, 30], [20, 50]])
    array([10, 20, 30,  0, 50])
    """
    latest = {
        plain(places[k]): (rows, k)
        for places, rows in zip(indices, data, strict=True)
        for k in each_index(places.shape)
    }
    z.allocate((max(latest, default=-1) + 1, *z.shape[1:]))
    for place, *j in each_index(z.shape):
        rows, k = latest.get(place, (None, ()))
        z[place, *j] = 0 if rows is None else rows[*k, *j]
