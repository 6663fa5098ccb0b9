"""A box cut out of an array."""

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op, with_grad
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints
from ndforge.reference.core.rules import Outcome, gradient_of
from ndforge.reference.core.tensor import Index, Tensor

_TO_THE_END = -1


def settle_box(shape: Shape, begin: Ints, size: Ints) -> dict[str, Shape]:
    """`begin` counted from the front, and `size` with no -1 in it."""
    for name, given in (("begin", begin), ("size", size)):
        if len(given) != len(shape):
            raise ValueError(f"{name} is {given}; expected a number for each of {len(shape)} axes")
    firsts, counts = [], []
    for axis, (whole, first, count) in enumerate(zip(shape, begin, size, strict=True)):
        if abs(first) > whole:
            raise IndexError(f"begin[{axis}] is {first}; expected {-whole} to {whole}")
        if first < 0:
            first += whole
        if not _TO_THE_END <= count <= whole - first:
            raise ValueError(
                f"size[{axis}] is {count}; expected 0 to {whole - first}, or -1 for all of those, "
                f"from position {first} on an axis of size {whole}"
            )
        firsts.append(first)
        counts.append(whole - first if count == _TO_THE_END else count)
    return {"begin": tuple(firsts), "size": tuple(counts)}


def box(x: Operand, begin: Ints, size: Ints) -> Outcome:
    settled = settle_box(x.shape, begin, size)
    return Outcome([(settled["size"], x.dtype)], x.dtype, settled)


def box_gradient(x: Operand, grad: Operand, begin: Ints, size: Ints) -> Outcome:
    settled = settle_box(x.shape, begin, size)
    return gradient_of(x, grad, settled["size"], **settled)


def array_and_box(draw: Draw) -> Arguments:
    shape, begin, size = draw.shape(), [], []
    for whole in shape:
        count = draw.choice(whole, draw.integer(min(whole, 1), whole), draw.integer(0, whole))
        first = draw.integer(0, whole - count)
        begin.append(first - whole * draw.chance(0.2) if first < whole else first)
        size.append(_TO_THE_END if first + count == whole and draw.chance() else count)
    return {"x": draw.array(shape), "begin": begin, "size": size}


def adapt_slice(arguments: Arguments) -> None:
    """The box is two inputs, or else the i_args: all the begins, then all the sizes."""
    numbers, ndim = arguments.pop("box", ()), arguments["x"].ndim
    if "begin" not in arguments:
        arguments.update(begin=numbers[:ndim], size=numbers[ndim : 2 * ndim])
    take_whole_numbers(arguments, "begin", "size")


def adapt_slice_bp(arguments: Arguments) -> None:
    rest = arguments.pop("rest", ())
    if len(rest) not in (1, 3):
        raise ValueError(f"got {len(rest) + 1} inputs; expected (x grad) or (x begin size grad)")
    arguments.update(zip(("grad", "size", "begin"), reversed(rest), strict=False))
    adapt_slice(arguments)


def shifted(index: Index, begin: Ints) -> Index:
    return tuple(at + first for at, first in zip(index, begin, strict=True))


@op(box, array_and_box, ALL, Libnd4j(inputs="x begin? size?", i_args="box*", adapt=adapt_slice))
def slice(z: Tensor, /, x: Tensor, begin: Ints, size: Ints) -> None:
    """z = x[begin : begin + size] on every axis, as a new array

    A negative begin counts from the end, and a size of -1 runs to the end.

    NumPy: `x[tuple(slice(b, b + n) for b, n in zip(begin, size))]`
        if `min([0, *begin, *size]) == 0`. It gives a view, and cuts short what runs past the end.
    PyTorch: `x[tuple(slice(b, b + n) for b, n in zip(begin, size))]`
        if `min([0, *begin, *size]) == 0`. As in NumPy.

    >>> nf.slice([[1, 2, 3], [4, 5, 6]], begin=(0, 1), size=(1, -1))
    array([[2, 3]])
    """
    for i in indices(size):
        z[i] = x[shifted(i, begin)]


@op(
    box_gradient,
    with_grad(slice),
    FLOATS,
    Libnd4j(inputs="x rest*", i_args="box*", adapt=adapt_slice_bp, dtypes_of="x"),
)
def slice_bp(grad_x: Tensor, /, x: Tensor, grad: Tensor, begin: Ints, size: Ints) -> None:
    """grad_x = grad where the slice was taken, and 0 elsewhere

    >>> nf.slice_bp(np.ones(5), [7.0, 8.0], begin=1, size=2)
    array([0., 7., 8., 0., 0.])
    """
    for i in indices(x.shape):
        grad_x[i] = 0
    for i in indices(size):
        grad_x[shifted(i, begin)] = grad[i]
