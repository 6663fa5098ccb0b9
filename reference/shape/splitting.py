"""One array made into several."""

import math
from collections.abc import Sequence
from typing import Any

from ndforge.reference.core.adapters import prefer_i_arg, take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices, inserted, lanes, replaced
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int, read_ints
from ndforge.reference.core.rules import Outcome, settle_axes, settle_axis
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.reduce._shared import distinct_axes
from ndforge.reference.shape._parts import draw_lengths, draw_parts, with_places

_THE_REST = -1
_MOST_PARTS = 2**24


def _parts(x: Operand, count: int, shape: Shape, **settled: Any) -> Outcome:
    if count > _MOST_PARTS:
        raise ValueError(f"there would be {count} results; expected at most 2**24")
    return Outcome([(shape, x.dtype)] * count, x.dtype, settled)


def equal_parts(x: Operand, num_splits: int, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    if num_splits < 1 or x.shape[axis] % num_splits:
        raise ValueError(
            f"num_splits is {num_splits}; expected a positive divisor of {x.shape[axis]}, "
            f"the size of axis {axis}"
        )
    return _parts(x, num_splits, replaced(x.shape, axis, x.shape[axis] // num_splits), axis=axis)


def sized_parts(x: Operand, sizes: Ints, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    lengths, whole = sizes, x.shape[axis]
    if _THE_REST in sizes:
        rest = sizes.index(_THE_REST)
        lengths = replaced(sizes, rest, whole - sum(replaced(sizes, rest)))
    if min(lengths, default=0) < 0 or sum(lengths) != whole:
        raise ValueError(
            f"sizes is {sizes}; expected sizes that add up to {whole}, the size of axis {axis}, "
            "of which one may be -1"
        )
    return Outcome(
        [(replaced(x.shape, axis, n), x.dtype) for n in lengths], x.dtype, {"axis": axis}
    )


def layers(x: Operand, axis: int) -> Outcome:
    axis = settle_axis(axis, x.ndim)
    return _parts(x, x.shape[axis], replaced(x.shape, axis), axis=axis)


def subarrays(x: Operand, axis: Ints) -> Outcome:
    kept = settle_axes(axis, x.ndim)
    count = math.prod(size for a, size in enumerate(x.shape) if a not in kept)
    return _parts(x, count, tuple(x.shape[a] for a in kept), axis=kept)


def array_and_count(draw: Draw) -> Arguments:
    count, shape = draw_parts(draw)
    shape = shape or (1,)
    axis = draw.axis(len(shape))
    x = draw.array(replaced(shape, axis % len(shape), shape[axis] * count))
    return {"x": x, "num_splits": count, "axis": axis}


def array_and_sizes(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(1))
    axis = draw.axis(x.ndim)
    sizes = draw_lengths(draw, x.shape[axis])
    if draw.chance(0.3):
        sizes[draw.axis(len(sizes))] = _THE_REST
    return {"x": x, "sizes": sizes, "axis": axis}


def array_of_layers(draw: Draw) -> Arguments:
    count, shape = draw_parts(draw)
    axis = draw.axis(len(shape) + 1)
    return {"x": draw.array(inserted(shape, axis % (len(shape) + 1), count)), "axis": axis}


def array_and_kept_axes(draw: Draw) -> Arguments:
    count, kept = draw_parts(draw)
    axes = [(size, True) for size in kept]
    for size in (count, 2) if draw.chance(0.3) else (count,):
        axes.insert(draw.integer(0, len(axes)), (size, False))
    x = draw.array(tuple(size for size, _ in axes))
    return {"x": x, "axis": tuple(a for a, (_, is_kept) in enumerate(axes) if is_kept)}


def adapt_split(arguments: Arguments) -> None:
    """Of two inputs, the first that is a scalar is the axis."""
    if "axis" in arguments and arguments["x"].size == 1 and arguments["x"].ndim <= 2:
        arguments["x"], arguments["axis"] = arguments["axis"], arguments["x"]
    prefer_i_arg(arguments, "axis")


def adapt_split_v(arguments: Arguments) -> None:
    """Sizes that fall short of the axis leave its end out."""
    prefer_i_arg(arguments, "axis")
    take_whole_numbers(arguments, "sizes")
    x, sizes = arguments["x"], read_ints(arguments["sizes"])
    axis = settle_axis(read_int(arguments.get("axis", 0)), x.ndim)
    if min(sizes, default=0) >= 0 and sum(sizes) < x.shape[axis]:
        arguments["x"] = x[*[slice(None)] * axis, : sum(sizes)]


def adapt_tear(arguments: Arguments) -> None:
    arguments["axis"] = distinct_axes(arguments.get("axis", ()), arguments["x"].ndim)


@op(
    equal_parts,
    array_and_count,
    ALL,
    Libnd4j(inputs="x axis?", i_args="num_splits i_axis?", adapt=adapt_split),
)
def split(z: Sequence[Tensor], /, x: Tensor, num_splits: int, axis: int = 0) -> None:
    """z = x, cut along `axis` into `num_splits` new arrays of one size

    NumPy: `np.split(x, num_splits, axis)`. It gives views.
    PyTorch: `torch.tensor_split(x, num_splits, axis)`. It gives views, and `torch.split` takes the
        size of a part.

    >>> nf.split([1, 2, 3, 4], 2)
    (array([1, 2]), array([3, 4]))
    """
    for part, in_part, in_whole in with_places(z, axis):
        part[in_part] = x[in_whole]


@op(
    sized_parts,
    array_and_sizes,
    ALL,
    Libnd4j(inputs="x sizes axis?", i_args="i_axis?", adapt=adapt_split_v),
)
def split_v(z: Sequence[Tensor], /, x: Tensor, sizes: Ints, axis: int = 0) -> None:
    """z = x, cut along `axis` into new arrays of `sizes`. One may be -1, for the rest.

    NumPy: `np.split(x, np.cumsum(sizes[:-1], dtype=int), axis)` if `-1 not in sizes[:-1]`.
        It gives views.
    PyTorch: `torch.split(x, sizes, axis)` if `-1 not in sizes`. It gives views.
    TensorFlow: `tf.split(x, sizes, axis)`

    >>> nf.split_v([1, 2, 3, 4], [1, -1])
    (array([1]), array([2, 3, 4]))
    """
    for part, in_part, in_whole in with_places(z, axis):
        part[in_part] = x[in_whole]


@op(layers, array_of_layers, ALL, Libnd4j(synonyms="unpack", i_args="axis"))
def unstack(z: Sequence[Tensor], /, x: Tensor, axis: int = 0) -> None:
    """z[k] = x at position k along `axis`, as a new array. This undoes `stack`.

    NumPy: `tuple(np.moveaxis(x, axis, 0))`. It gives views, as `np.unstack` does.
    PyTorch: `torch.unbind(x, axis)`. It gives views.

    >>> nf.unstack([[1, 2], [3, 4]], axis=1)
    (array([1, 3]), array([2, 4]))
    """
    for i in indices(x.shape):
        z[i[axis]][replaced(i, axis)] = x[i]


@op(subarrays, array_and_kept_axes, ALL, Libnd4j(i_args="axis*", adapt=adapt_tear))
def tear(z: Sequence[Tensor], /, x: Tensor, axis: Ints) -> None:
    """z = every subarray of x that spans `axis`, counted in C order over the other axes

    The subarrays keep their axes in the order that x has them.

    NumPy: `tuple(np.moveaxis(x, axis, range(-len(axis), 0))
        .reshape(-1, *[x.shape[a] for a in axis]))`
    PyTorch: none. `torch.unbind` removes one axis.

    >>> nf.tear([[1, 2, 3], [4, 5, 6]], axis=0)
    (array([1, 4]), array([2, 5]), array([3, 6]))
    """
    if x.size:
        for subarray, lane in zip(z, lanes(x.shape, axis), strict=True):
            for k, i in enumerate(lane):
                subarray.flat[k] = x[i]
