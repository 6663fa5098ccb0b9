"""The same elements in another order: axes reversed, or permuted."""

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Axes, Ints, read_ints
from ndforge.reference.core.rules import Outcome, gradient_of, settle_axes, settle_axis
from ndforge.reference.core.tensor import Index, Tensor
from ndforge.reference.reduce._shared import distinct_axes


def reversal(x: Operand, axis: Axes) -> Outcome:
    return Outcome([(x.shape, x.dtype)], x.dtype, {"axis": settle_axes(axis, x.ndim)})


def reversal_gradient(x: Operand, grad: Operand, axis: Axes) -> Outcome:
    return gradient_of(x, grad, x.shape, axis=settle_axes(axis, x.ndim))


def permutation(x: Operand, axes: Ints | None) -> Outcome:
    order = range(x.ndim)[::-1] if axes is None else [settle_axis(a, x.ndim) for a in axes]
    if sorted(order) != list(range(x.ndim)):
        raise ValueError(f"axes is {axes}; expected each of the {x.ndim} axes of x once")
    return Outcome([(tuple(x.shape[a] for a in order), x.dtype)], x.dtype, {"axes": tuple(order)})


def array_and_axes(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(shape), "axis": draw.axes(len(shape))}


def array_and_order(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(max_rank=5))
    order = [a - x.ndim * draw.chance(0.2) for a in draw.random.sample(range(x.ndim), x.ndim)]
    return {"x": x, "axes": draw.choice(None, order, order)}


def adapt_reverse(arguments: Arguments) -> None:
    """No axes means none of them. Axes may repeat, and the gradient's come before `grad`."""
    arguments.setdefault("axis", ())
    *axes, grad = arguments.pop("rest", [None])
    if len(axes) > 1:
        raise ValueError(f"got {len(axes) + 2} inputs; expected (x axis? grad)")
    if axes:
        arguments["axis"] = axes[0]
    take_whole_numbers(arguments, "axis")
    arguments["axis"] = distinct_axes(arguments["axis"], arguments["x"].ndim)
    if grad is not None:
        arguments["grad"] = grad


def adapt_permute(arguments: Arguments) -> None:
    take_whole_numbers(arguments, "axes")
    if not read_ints(arguments.get("axes", ())):
        arguments["axes"] = None


PERMUTATION = Libnd4j(inputs="x axes?", i_args="axes*", adapt=adapt_permute)


def opposite(index: Index, shape: Shape, axes: tuple[int, ...]) -> Index:
    return tuple(shape[a] - 1 - at if a in axes else at for a, at in enumerate(index))


@op(
    reversal,
    array_and_axes,
    ALL,
    Libnd4j(synonyms="reverse_v2", inputs="x axis?", i_args="axis*", adapt=adapt_reverse),
)
def reverse(z: Tensor, /, x: Tensor, axis: Axes = None) -> None:
    """z = x, back to front along each of `axis`

    By default every axis is reversed, as in `np.flip`. In `execute`, no axes gives a copy.

    NumPy: `np.flip(x, axis)`. It gives a view.
    PyTorch: `torch.flip(x, axis)` if `isinstance(axis, tuple)`

    >>> nf.reverse([[1, 2, 3], [4, 5, 6]], axis=1)
    array([[3, 2, 1],
           [6, 5, 4]])
    """
    for i in indices(x.shape):
        z[i] = x[opposite(i, x.shape, axis or ())]


@op(
    reversal_gradient,
    with_grad(reverse),
    FLOATS,
    Libnd4j(inputs="x rest*", i_args="axis*", adapt=adapt_reverse, dtypes_of="x"),
)
def reverse_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, axis: Axes = None) -> None:
    """grad_x = reverse(grad, axis)

    >>> nf.reverse_bp(np.zeros(3), [1.0, 2.0, 3.0])
    array([3., 2., 1.])
    """
    for i in indices(x.shape):
        grad_x[opposite(i, x.shape, axis or ())] = grad[i]


@op(permutation, array_and_order, ALL, PERMUTATION)
def transpose(z: Tensor, /, x: Tensor, axes: Ints | None = None) -> None:
    """z = x, where axis k of z is axis `axes[k]` of x. By default the axes are reversed.

    The result is a new array in C order, where `np.transpose` gives a view.

    NumPy: `np.transpose(x, axes)`
    PyTorch: `torch.permute(x, axes)` if `axes is not None`. It gives a view, and `torch.transpose`
        swaps two axes.

    >>> nf.transpose([[1, 2, 3], [4, 5, 6]])
    array([[1, 4],
           [2, 5],
           [3, 6]])
    """
    for i in indices(x.shape):
        z[tuple(i[a] for a in axes or ())] = x[i]


@op(permutation, array_and_order, ALL, PERMUTATION)
def permute(z: Tensor, /, x: Tensor, axes: Ints | None = None) -> None:
    """z = x, where axis k of z is axis `axes[k]` of x. This is `transpose` by another name.

    NumPy: `np.permute_dims(x, axes)`. It gives a view.
    PyTorch: `torch.permute(x, axes)` if `axes is not None`. It gives a view.

    >>> nf.permute(np.zeros((8, 28, 24, 3)), (0, 3, 1, 2)).shape
    (8, 3, 28, 24)
    """
    transpose.loops(z, x, axes)
