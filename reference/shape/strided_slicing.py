"""NumPy's basic indexing, with the index written as numbers and bit masks."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int, read_ints
from ndforge.reference.core.rules import Outcome, gradient_of
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.shape._shared import moved

_MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


def _subscript(begin: Ints, end: Ints, strides: Ints | None, *masks: int) -> list[Any]:
    """What would stand between the brackets: slices, integers, None, and always one `...`."""
    strides = (1,) * len(begin) if strides is None else strides
    if not len(begin) == len(end) == len(strides):
        raise ValueError(
            f"begin, end and strides are {begin}, {end} and {strides}; expected equal lengths"
        )
    items: list[Any] = []
    for k, (first, stop, stride) in enumerate(zip(begin, end, strides, strict=True)):
        from_edge, to_edge, is_ellipsis, is_new, shrinks = (mask >> k & 1 for mask in masks)
        if is_ellipsis or is_new:
            items.append(... if is_ellipsis else None)
        elif shrinks:
            items.append(first)
        elif stride:
            items.append(slice(None if from_edge else first, None if to_edge else stop, stride))
        else:
            raise ValueError(f"strides[{k}] is 0; expected a step forwards or backwards")
    if items.count(...) > 1:
        raise ValueError(f"ellipsis_mask is {masks[2]}; expected at most one bit set")
    return items if ... in items else [*items, ...]


def _select(shape: Shape, items: list[Any]) -> tuple[Shape, Arguments]:
    """The result's shape; and begin, end and strides as those of a `range` for each axis of x."""
    named, ellipsis = len(items) - items.count(None) - 1, items.index(...)
    if named > len(shape):
        raise IndexError(f"begin indexes {named} axes; expected at most the {len(shape)} of x")
    items[ellipsis : ellipsis + 1] = [slice(None)] * (len(shape) - named)
    result: list[int] = []
    ranges: list[range] = []
    for item in items:
        if item is None:
            result.append(1)
            continue
        size = shape[len(ranges)]
        if isinstance(item, slice):
            ranges.append(range(size)[item])
            result.append(len(ranges[-1]))
        elif -size <= item < size:
            ranges.append(range(item % size, item % size + 1))
        else:
            raise IndexError(
                f"begin is {item} on axis {len(ranges)}; expected {-size} to {size - 1}"
            )
    settled = {
        "begin": tuple(positions.start for positions in ranges),
        "end": tuple(positions.stop for positions in ranges),
        "strides": tuple(positions.step for positions in ranges),
    }
    return tuple(result), settled | dict.fromkeys(_MASKS, 0)


def selection(
    x: Operand,
    begin: Ints,
    end: Ints,
    strides: Ints | None,
    begin_mask: int,
    end_mask: int,
    ellipsis_mask: int,
    new_axis_mask: int,
    shrink_axis_mask: int,
) -> Outcome:
    masks = begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask
    shape, settled = _select(x.shape, _subscript(begin, end, strides, *masks))
    return moved(x, shape, **settled)


def selection_gradient(
    x: Operand,
    grad: Operand,
    begin: Ints,
    end: Ints,
    strides: Ints | None,
    begin_mask: int,
    end_mask: int,
    ellipsis_mask: int,
    new_axis_mask: int,
    shrink_axis_mask: int,
) -> Outcome:
    masks = begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask
    shape, settled = _select(x.shape, _subscript(begin, end, strides, *masks))
    return gradient_of(x, grad, shape, **settled)


def array_and_subscript(draw: Draw) -> Arguments:
    x, masks = draw.array(draw.shape()), dict.fromkeys(_MASKS, 0)
    items: list[tuple[int, int, int]] = []
    sizes, often = list(x.shape), draw.choice(0, 0.25)
    while sizes and (not items or draw.chance(0.9)):
        bit = 1 << len(items)
        if draw.chance(often / 2):
            masks["new_axis_mask"] |= bit
            items.append((0, 0, 1))
        elif not masks["ellipsis_mask"] and draw.chance(often):
            masks["ellipsis_mask"] = bit
            del sizes[: draw.integer(0, len(sizes))]
            items.append((0, 0, 1))
            items += [_draw_slice(draw, size) for size in sizes]
            break
        elif sizes[0] and draw.chance(often):
            masks["shrink_axis_mask"] |= bit
            items.append((draw.axis(sizes.pop(0)), 0, 1))
        else:
            masks["begin_mask"] |= bit * draw.chance(often)
            masks["end_mask"] |= bit * draw.chance(often)
            items.append(_draw_slice(draw, sizes.pop(0)))
    begin, end, strides = ([item[k] for item in items] for k in range(3))
    return {"x": x, "begin": begin, "end": end, "strides": strides} | masks


def _draw_slice(draw: Draw, size: int) -> tuple[int, int, int]:
    first, stop = draw.integer(0, size // 3), size + 1 - draw.integer(0, size // 3 + 1)
    stride = draw.choice(1, 1, 1, 2, 3, -1, -2)
    if stride < 0:
        return stop - 1, first - 1 - size, stride
    return first - size * draw.chance(0.2), stop, stride


def adapt_subscript(arguments: Arguments) -> None:
    """Any i_args after the masks are all the begins, all the ends, then all the strides."""
    if numbers := arguments.pop("numbers", ()):
        count, extra = divmod(len(numbers), 3)
        if extra:
            raise ValueError(f"got {len(numbers)} i_args after the masks; expected a multiple of 3")
        arguments.update(begin=numbers[:count], end=numbers[count:-count], strides=numbers[-count:])
    take_whole_numbers(arguments, "begin", "end", "strides")


def adapt_gradient(arguments: Arguments) -> None:
    """grad may have any shape with the right number of elements."""
    adapt_subscript(arguments)
    if "end" not in arguments:
        return
    begin, end = read_ints(arguments["begin"]), read_ints(arguments["end"])
    strides = read_ints(arguments["strides"]) if "strides" in arguments else None
    items = _subscript(begin, end, strides, *(read_int(arguments[mask]) for mask in _MASKS))
    shape, _ = _select(arguments["x"].shape, items)
    if arguments["grad"].size == math.prod(shape):
        arguments["grad"] = arguments["grad"].reshape(shape)


_I_ARGS = "begin_mask ellipsis_mask end_mask new_axis_mask shrink_axis_mask numbers*"


def selected(begin: Ints, end: Ints, strides: Ints | None) -> Iterator[Index]:
    """The indices into x, in C order. The rule has resolved the masks into these three."""
    return product(*map(range, begin, end, strides or ()))


@op(
    selection,
    array_and_subscript,
    ALL,
    Libnd4j(
        synonyms="stridedslice",
        inputs="x begin? end? strides?",
        i_args=_I_ARGS,
        adapt=adapt_subscript,
    ),
)
def strided_slice(
    z: Tensor,
    /,
    x: Tensor,
    begin: Ints,
    end: Ints,
    strides: Ints | None = None,
    *,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> None:
    """z = x[begin[0]:end[0]:strides[0], begin[1]:end[1]:strides[1], ...], as a new array

    Bit k of a mask changes item k of that subscript. `begin_mask` and `end_mask` leave its bound
    out. `ellipsis_mask` makes it `...`, `new_axis_mask` makes it `None`, and `shrink_axis_mask`
    makes it the integer `begin[k]`.

    An integer index into a scalar is an error, where libnd4j gives an empty array.

    NumPy: `x[tuple(map(slice, begin, end, strides))]` if `strides is not None`. It gives a view.
    PyTorch: `x[tuple(map(slice, begin, end, strides))]` if `min(strides or [0]) > 0`. It gives a
        view, and takes no step backwards.
    TensorFlow: `tf.strided_slice(x, begin, end, strides, begin_mask, end_mask, ellipsis_mask,
        new_axis_mask, shrink_axis_mask)` if `begin`

    >>> x = [[1, 2, 3], [4, 5, 6]]
    >>> nf.strided_slice(x, [1, 2], [0, 0], [1, -2], end_mask=2, shrink_axis_mask=1)  # x[1, 2::-2]
    array([6, 4])
    """
    for k, i in enumerate(selected(begin, end, strides)):
        z.flat[k] = x[i]


@op(
    selection_gradient,
    with_grad(strided_slice),
    FLOATS,
    Libnd4j(
        inputs="x grad begin? end? strides?", i_args=_I_ARGS, adapt=adapt_gradient, dtypes_of="x"
    ),
)
def strided_slice_bp(
    grad_x: Tensor,
    /,
    x: Tensor,
    grad: Tensor,
    begin: Ints,
    end: Ints,
    strides: Ints | None = None,
    *,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> None:
    """grad_x = grad where the slice was taken, and 0 elsewhere

    >>> nf.strided_slice_bp(np.ones(5), [7.0, 8.0], begin=1, end=5, strides=2)
    array([0., 7., 0., 8., 0.])
    """
    for i in indices(x.shape):
        grad_x[i] = 0
    for k, i in enumerate(selected(begin, end, strides)):
        grad_x[i] = grad.flat[k]
