"""Integers spelt out along a new axis: as one mark, or as a run of marks."""

import numpy as np

from ndforge.reference.core import indexing
from ndforge.reference.core.adapters import prefer_i_arg, take_whole_numbers
from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, BOOL, FLOAT32, NUMBERS, DType, as_dtype, from_code
from ndforge.reference.core.indexing import inserted, replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Array, Operand
from ndforge.reference.core.parameters import Indices, Scalar, read_int, read_ints, read_number
from ndforge.reference.core.rules import FROM_DATA, Outcome, settle_axis, settle_sizes
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_indices
from ndforge.reference.index._shared import index_dtype
from ndforge.reference.shape._shared import longest_axis


def with_depth(indices: Operand, depth: int, axis: int, dtype: DType | None) -> Outcome:
    if depth < 0:
        raise ValueError(f"depth is {depth}; expected at least 0")
    axis, dtype = settle_axis(axis, indices.ndim + 1), dtype or FLOAT32
    shape = settle_sizes("the result's shape", inserted(indices.shape, axis, depth))
    dtypes = {"indices": index_dtype("indices", indices), "on": dtype, "off": dtype}
    return Outcome([(shape, dtype)], dtype, {"axis": axis}, dtypes)


def with_steps(lengths: Operand, max_len: int | None, dtype: DType | None, grows: bool) -> Outcome:
    if (max_len or 0) < 0:
        raise ValueError(f"max_len is {max_len}; expected at least 0")
    settle_sizes("the result's shape", (*lengths.shape, max_len or 0))
    steps, dtype = FROM_DATA if max_len is None or grows else max_len, dtype or BOOL
    dtypes = {"lengths": index_dtype("lengths", lengths)}
    return Outcome([((*lengths.shape, steps), dtype)], dtype, dtypes=dtypes)


def check_longest(lengths: Array, max_len: int | None, grows: bool) -> None:
    if max_len is None or grows:
        most = longest_axis(np.size(lengths))
        refuse_any("lengths", lengths, np.asarray(lengths) > most, f"at most {most}")


def classes(draw: Draw) -> Arguments:
    *shape, depth = draw.shape(1)
    labels = draw_indices(draw, tuple(shape), depth + 1, from_end=draw.chance(0.2))
    arguments = {"indices": labels, "depth": depth, "dtype": draw.dtype.name}
    if draw.chance():
        arguments |= {"on": read_number(draw.array(())), "off": read_number(draw.array(()))}
    return arguments | {"axis": draw.axis(len(shape) + 1)}


def sequence_lengths(draw: Draw) -> Arguments:
    *shape, steps = draw.shape(1)
    lengths = draw_indices(draw, tuple(shape), steps + 2, from_end=draw.chance(0.2))
    max_len = draw.choice(None, steps, steps)
    return {
        "lengths": lengths,
        "max_len": max_len,
        "dtype": draw.dtype.name,
        "grows": draw.chance(0.3),
    }


def adapt_onehot(arguments: Arguments) -> None:
    prefer_i_arg(arguments, "depth")
    take_whole_numbers(arguments, "indices")
    if read_int(arguments.get("depth", 1)) < 1:
        raise ValueError(f"depth is {arguments['depth']}; expected at least 1")
    if (dtype := as_dtype(arguments.get("dtype", FLOAT32))).is_integer:
        for name in arguments.keys() & {"on", "off"}:
            arguments[name] = converted(read_number(arguments[name]), dtype)


def adapt_sequence_mask(arguments: Arguments) -> None:
    """The i_args are max_len, unless an input gives it, then a dtype's code, which wins."""
    numbers = list(read_ints(arguments.pop("numbers", ())))
    if numbers and "max_len" not in arguments:
        arguments["max_len"] = numbers.pop(0)
    if numbers:
        arguments["dtype"] = from_code(numbers[0])
    take_whole_numbers(arguments, "lengths", "max_len")
    arguments.update(max_len=max(read_int(arguments.get("max_len", 0)), 0), grows=True)


@op(
    with_depth,
    classes,
    ALL,
    Libnd4j(
        inputs="indices depth? on? off?",
        t_args="on? off?",
        i_args="axis? i_depth?",
        d_args="dtype?",
        adapt=adapt_onehot,
    ),
)
def onehot(
    z: Tensor,
    /,
    indices: Indices,
    depth: int,
    on: Scalar = 1,
    off: Scalar = 0,
    axis: int = -1,
    dtype: DType | None = None,
) -> None:
    """z[..., j] = `on` where indices[...] = j and `off` elsewhere, for j below `depth`

    The new axis is at `axis`, and the default `dtype` is float32. An index that is negative or too
    large marks nothing, so -1 can stand for "no class".

    NumPy: `(np.asarray(indices)[..., None] == np.arange(depth)).astype(dtype)` if `dtype`
    PyTorch: `F.one_hot(indices, depth)`. It gives int64, and refuses an index that is out of range.
    TensorFlow: `tf.one_hot(indices, depth, float(on), float(off), axis % (indices.ndim + 1))`

    >>> nf.onehot([2, -1], 3)
    array([[0., 0., 1.],
           [0., 0., 0.]], dtype=float32)
    """
    for i in indexing.indices(z.shape):
        z[i] = on if indices[replaced(i, axis)] == i[axis] else off


@op(
    with_steps,
    sequence_lengths,
    (BOOL, *NUMBERS),
    Libnd4j(
        inputs="lengths max_len?", i_args="numbers*", d_args="dtype?", adapt=adapt_sequence_mask
    ),
    check=check_longest,
)
def sequence_mask(
    z: Tensor,
    /,
    lengths: Indices,
    max_len: int | None = None,
    dtype: DType | None = None,
    *,
    grows: bool = False,
) -> None:
    """z[..., j] = j < lengths[...], for j below `max_len`, as bool unless `dtype` is given

    `max_len` is by default the longest length. With `grows` it is raised to that, as it always is
    in `execute`; otherwise longer sequences are cut short.

    NumPy: `np.arange(max_len) < np.asarray(lengths)[..., None]` if `max_len is not None`
    PyTorch: `torch.arange(max_len) < lengths[..., None]` if `max_len is not None`
    TensorFlow: `tf.sequence_mask(lengths, max_len)` if `lengths.dtype.itemsize >= 4`

    >>> nf.sequence_mask([1, 3])
    array([[ True, False, False],
           [ True,  True,  True]])
    """
    steps = max_len or 0
    if max_len is None or grows:
        steps = max([steps, *lengths.flat])
    z.allocate((*lengths.shape, steps))
    for *i, j in indexing.indices(z.shape):
        z[*i, j] = 1 if j < lengths[tuple(i)] else 0
