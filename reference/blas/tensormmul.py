"""The product of two tensors over pairs of axes, and its gradient."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import BOOL, FLOATS, NUMBERS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Kind, read_int, read_ints
from ndforge.reference.core.rules import (
    Outcome,
    float_type,
    other_axes,
    require_shape,
    result_type,
    settle_axis,
)
from ndforge.reference.core.scalar import total
from ndforge.reference.core.tensor import Index, Tensor

Pairs: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]


def read_pairs(value: Any) -> int | Pairs:
    if not isinstance(value, tuple | list) and not getattr(value, "ndim", 0):
        return read_int(value)
    if len(value) != 2:
        raise ValueError(f"expected a count, or a's axes and b's axes; got {value!r}")
    return read_ints(value[0]), read_ints(value[1])


PairedAxes: TypeAlias = Annotated[Pairs, Kind(read_pairs, "int | Sequence[int | Sequence[int]]")]
"""Callers may give a count, which the rule turns into axes."""


def _sizes(shape: Shape, axes: tuple[int, ...]) -> Shape:
    return tuple([shape[axis] for axis in axes])


def _settle_pairs(a: Operand, b: Operand, axes: int | Pairs) -> Pairs:
    if isinstance(axes, int):
        if not 0 <= axes <= min(a.ndim, b.ndim):
            raise ValueError(
                f"axes is {axes}; expected 0 to {min(a.ndim, b.ndim)}, "
                f"as a has rank {a.ndim} and b has rank {b.ndim}"
            )
        axes = tuple(range(a.ndim - axes, a.ndim)), tuple(range(axes))
    of_a = tuple([settle_axis(axis, a.ndim, "a's axis") for axis in axes[0]])
    of_b = tuple([settle_axis(axis, b.ndim, "b's axis") for axis in axes[1]])
    if not len(set(of_a)) == len(of_a) == len(of_b) == len(set(of_b)):
        raise ValueError(f"axes is {axes}; expected as many axes of a as of b, and none twice")
    for i, j in zip(of_a, of_b, strict=True):
        if a.shape[i] != b.shape[j]:
            raise ValueError(
                f"axis {i} of a {a.shape} has size {a.shape[i]}, and axis {j} of b {b.shape} "
                f"has size {b.shape[j]}; expected paired axes of equal size"
            )
    return of_a, of_b


def _product_shape(a: Shape, b: Shape, axes: Pairs) -> Shape:
    return _sizes(a, other_axes(len(a), axes[0])) + _sizes(b, other_axes(len(b), axes[1]))


def contracted(a: Operand, b: Operand, axes: int | Pairs) -> Outcome:
    axes, dtype = _settle_pairs(a, b, axes), result_type(a, b)
    if dtype is BOOL:
        raise TypeError("a and b are bool; expected a float or integer dtype")
    return Outcome([(_product_shape(a.shape, b.shape, axes), dtype)], dtype, {"axes": axes})


def contracted_gradients(a: Operand, b: Operand, grad: Operand, axes: int | Pairs) -> Outcome:
    axes, dtype = _settle_pairs(a, b, axes), float_type(a, b, grad)
    require_shape("grad", grad, _product_shape(a.shape, b.shape, axes))
    return Outcome([(a.shape, dtype), (b.shape, dtype)], dtype, {"axes": axes})


def two_tensors(draw: Draw) -> Arguments:
    # The work is the product of all three groups of sizes.
    room, groups = 8 * draw.most, []
    for _ in range(3):
        sizes = []
        for _ in range(draw.choice(0, 1, 1, 1, 1, 2, 2, 3)):
            sizes.append(draw.size(min(room, draw.most // 2), empty=True))
            room //= sizes[-1] or 1
        groups.append(tuple(sizes))
    draw.random.shuffle(groups)
    rows, depth, columns = groups
    if draw.chance(0.3):
        return {"a": draw.array(rows + depth), "b": draw.array(depth + columns), "axes": len(depth)}
    arrays, axes = [], []
    for free in (rows, columns):
        ndim = len(free + depth)
        paired = tuple(draw.random.sample(range(ndim), len(depth)))
        arrays.append(draw.array(_merge(free, depth, paired)))
        axes.append(tuple(axis - ndim * draw.chance(0.3) for axis in paired))
    return {"a": arrays[0], "b": arrays[1], "axes": tuple(axes)}


def counted_axes(arguments: Arguments) -> None:
    """libnd4j gives a count and then that many axes, for a and then for b."""
    given = arguments.get("axes", ())
    count = read_int(given[0]) if given else -1
    if count < 0 or len(given) < 2 * count + 2 or given[count + 1] != count:
        raise ValueError(f"i_args is {given}; expected n, n axes of a, n again, and n axes of b")
    arguments["axes"] = given[1 : count + 1], given[count + 2 : 2 * count + 2]


def _merge(free: Index, shared: Index, paired: tuple[int, ...]) -> Index:
    """A whole index, with `shared` on the paired axes and `free` on the others."""
    rest = iter(free)
    axes = range(len(free) + len(shared))
    return tuple([shared[paired.index(axis)] if axis in paired else next(rest) for axis in axes])


class Matrix:
    """A tensor whose free axes make the rows, and whose paired axes make the columns."""

    def __init__(self, tensor: Tensor, paired: tuple[int, ...]) -> None:
        self.tensor, self.paired = tensor, paired

    def rows(self) -> Iterator[Index]:
        return indices(_sizes(self.tensor.shape, other_axes(self.tensor.ndim, self.paired)))

    def columns(self) -> Iterator[Index]:
        return indices(_sizes(self.tensor.shape, self.paired))

    def at(self, row: Index, column: Index) -> Index:
        return _merge(row, column, self.paired)


@op(contracted, two_tensors, NUMBERS, Libnd4j("", "tensordot", i_args="axes*", adapt=counted_axes))
def tensormmul(z: Tensor, /, a: Tensor, b: Tensor, axes: PairedAxes = 2) -> None:  # type: ignore[assignment]
    """z[i, j] = sum over k of a[i, k] b[j, k], as `np.tensordot`.

    k runs over the paired `axes`, and i and j over the other axes of a and of b. `axes` is a's axes
    and b's axes, or a count n that pairs a's last n with b's first n. Integers keep their dtype,
    and wrap.

    NumPy: `np.tensordot(a, b, axes)`
    PyTorch: `torch.tensordot(a, b, axes)`

    >>> nf.tensormmul([[1, 2], [3, 4]], [[5, 6], [7, 8]], axes=1)
    array([[19, 22],
           [43, 50]])
    >>> nf.tensormmul(np.ones((2, 3, 4)), np.ones((4, 5, 2)), axes=([0, 2], [2, 0])).shape
    (3, 5)
    """
    left, right = Matrix(a, axes[0]), Matrix(b, axes[1])
    for i in left.rows():
        for j in right.rows():
            z[i + j] = total(a[left.at(i, k)] * b[right.at(j, k)] for k in left.columns())


@op(
    contracted_gradients, with_grad(tensormmul), FLOATS, Libnd4j(i_args="axes*", adapt=counted_axes)
)
def tensormmul_bp(
    grad_a: Tensor,
    grad_b: Tensor,
    /,
    a: Tensor,
    b: Tensor,
    grad: Tensor,
    axes: PairedAxes = 2,  # type: ignore[assignment]
) -> None:
    """grad_a[i, k] = sum over j of grad[i, j] b[j, k], and likewise for b.

    >>> nf.tensormmul_bp([1.0, 2.0], [3.0, 4.0], 10.0, axes=1)
    (array([30., 40.]), array([10., 20.]))
    """
    left, right = Matrix(a, axes[0]), Matrix(b, axes[1])
    for k in left.columns():
        for i in left.rows():
            grad_a[left.at(i, k)] = total(grad[i + j] * b[right.at(j, k)] for j in right.rows())
        for j in right.rows():
            grad_b[right.at(j, k)] = total(grad[i + j] * a[left.at(i, k)] for i in left.rows())
