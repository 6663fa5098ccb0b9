"""Borders around an array: a constant, or its mirror image."""

import math
from typing import Literal

from ndforge.reference.core.checks import converted
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, from_numpy
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar, read_int, read_number
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.shape._margins import Margins, settle_margins
from ndforge.reference.shape._shared import moved

_MODES = ("constant", "reflect", "symmetric")


def widest_border(size: int, mode: str) -> int:
    """A mirror shows each element once."""
    return size if mode == "symmetric" else max(size - 1, 0)


def bordered(x: Operand, paddings: Margins, mode: str) -> Outcome:
    paddings = settle_margins("paddings", paddings, x.ndim)
    shape = []
    for axis, (size, pair) in enumerate(zip(x.shape, paddings, strict=True)):
        if mode != "constant" and max(pair) > widest_border(size, mode):
            raise ValueError(
                f"paddings[{axis}] is {pair}; expected at most {widest_border(size, mode)}, "
                f"for mode {mode!r} on an axis of size {size}"
            )
        shape.append(size + sum(pair))
    return moved(x, tuple(shape), paddings=paddings)._replace(dtypes={"value": x.dtype})


def _draw_borders(draw: Draw, mode: str) -> Arguments:
    shape, paddings = draw.shape(), []
    padded = list(shape)
    for axis, size in enumerate(shape):
        widest = max(size, 2) if mode == "constant" else widest_border(size, mode)
        reach = draw.choice(0, 1, 2, widest if len(shape) < 3 else 3)
        pair = [draw.integer(0, min(reach, widest)) for _ in range(2)]
        padded[axis] += sum(pair)
        if math.prod(padded) > 4 * draw.most:
            pair, padded[axis] = [0, 0], size
        paddings.append(pair)
    return {"x": draw.array(shape), "paddings": paddings, "mode": mode}


def any_borders(draw: Draw) -> Arguments:
    return _draw_borders(draw, draw.choice(*_MODES)) | {"value": read_number(draw.array(()))}


def mirrored_borders(draw: Draw) -> Arguments:
    return _draw_borders(draw, draw.choice(*_MODES[1:]))


def adapt_pad(arguments: Arguments) -> None:
    """Modes are numbered, and the value is cast to the dtype of x."""
    mode, dtype = read_int(arguments["mode"]), from_numpy(arguments["x"].dtype)
    if not 0 <= mode < len(_MODES):
        raise ValueError(f"mode is {mode}; expected 0 (constant), 1 (reflect) or 2 (symmetric)")
    arguments["mode"] = _MODES[mode]
    if "value" in arguments and dtype.is_integer:
        arguments["value"] = converted(read_number(arguments["value"]), dtype)


def adapt_mirror_pad(arguments: Arguments) -> None:
    """A scalar counts as a vector of one element."""
    arguments["x"] = arguments["x"].reshape(arguments["x"].shape or 1)
    arguments["mode"] = "symmetric" if read_int(arguments["mode"]) else "reflect"
    if arguments["paddings"].size == 2:
        arguments["paddings"] = arguments["paddings"].reshape(1, 2)


def mirrored(at: int, size: int, mode: str) -> int:
    """The position on an axis of `size` that a mirror at either end shows at `at`."""
    repeats_edge = int(mode == "symmetric")
    if at < 0:
        return -at - repeats_edge
    if at >= size:
        return 2 * (size - 1) - at + repeats_edge
    return at


@op(
    bordered,
    any_borders,
    ALL,
    Libnd4j(inputs="x paddings value?", t_args="value?", i_args="mode", adapt=adapt_pad),
)
def pad(
    z: Tensor,
    /,
    x: Tensor,
    paddings: Margins,
    mode: Literal["constant", "reflect", "symmetric"] = "constant",
    value: Scalar = 0,
) -> None:
    """z = x, inside a border of `value`, or of its mirror image as in `mirror_pad`

    As in `np.pad`, `paddings` has a (before, after) pair for each axis, or is one pair or one
    number for every axis.

    NumPy: `np.pad(x, paddings, constant_values=value)`. Its mirroring modes have the same names.
    PyTorch: `F.pad(x, [n for pair in paddings[::-1] for n in pair], value=value)`
        if `np.shape(paddings) == (x.ndim, 2)`

    >>> nf.pad([[1, 2], [3, 4]], [(0, 1), (2, 0)], value=9)
    array([[9, 9, 1, 2],
           [9, 9, 3, 4],
           [9, 9, 9, 9]])
    """
    if mode != "constant":
        mirror_pad.loops(z, x, paddings, mode)
        return
    for i in indices(z.shape):
        j = tuple(at - before for at, (before, _) in zip(i, paddings, strict=True))
        is_inside = all(0 <= at < size for at, size in zip(j, x.shape, strict=True))
        z[i] = x[j] if is_inside else value


@op(
    bordered,
    mirrored_borders,
    ALL,
    Libnd4j(inputs="x paddings", i_args="mode", adapt=adapt_mirror_pad),
)
def mirror_pad(
    z: Tensor, /, x: Tensor, paddings: Margins, mode: Literal["reflect", "symmetric"] = "reflect"
) -> None:
    """z = x, inside a border of its mirror image, with `paddings` as in `pad`

    "reflect" leaves the edge out of the image, so an axis of n elements takes at most n - 1 on
    each side. "symmetric" repeats the edge, and takes at most n.

    NumPy: `np.pad(x, paddings, mode)`. It also takes a border wider than the array.
    PyTorch: none. `F.pad` has "reflect" but not "symmetric", and lists the last axis first.

    >>> nf.mirror_pad([1, 2, 3], 2)
    array([3, 2, 1, 2, 3, 2, 1])
    >>> nf.mirror_pad([1, 2, 3], 2, "symmetric")
    array([2, 1, 1, 2, 3, 3, 2])
    """
    for i in indices(z.shape):
        axes = zip(i, paddings, x.shape, strict=True)
        z[i] = x[tuple(mirrored(at - before, size, mode) for at, (before, _), size in axes)]
