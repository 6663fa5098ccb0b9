"""Ops that read only the shape of an array."""

from collections.abc import Sequence

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, INT32, INT64, DType, from_code, from_numpy, promote
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import Ints, read_int
from ndforge.reference.core.rules import Outcome, broadcast_shapes, require_number, settle_axis
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array
from ndforge.reference.elementwise.copies import any_arrays


def _holding(sizes: Shape, dtype: DType | None) -> Outcome:
    dtype = require_number("dtype", dtype or INT64)
    if dtype.is_integer and max(sizes, default=0) > dtype.highest:
        raise ValueError(f"the shape is {sizes}, which {dtype} cannot hold")
    return Outcome([((len(sizes),), dtype)], dtype)


def one_shape(x: Operand, dtype: DType | None) -> Outcome:
    return _holding(x.shape, dtype)._replace(dtype=x.dtype)


def several_shapes(x: list[Operand]) -> Outcome:
    return Outcome([((each.ndim,), INT64) for each in x], INT64, dtypes={"x": None})


def axis_count(x: Operand) -> Outcome:
    return Outcome([((), INT32)], x.dtype)


def element_count(x: Operand) -> Outcome:
    return Outcome([((), INT64)], x.dtype)


def one_size(x: Operand, axis: int) -> Outcome:
    return Outcome([((), INT64)], x.dtype, {"axis": settle_axis(axis, x.ndim)})


def common_shape(shape_x: Ints, shape_y: Ints, dtype: DType | None) -> Outcome:
    for name, shape in (("shape_x", shape_x), ("shape_y", shape_y)):
        if min(shape, default=0) < 0:
            raise ValueError(f"{name} is {shape}; expected nothing negative")
    return _holding(broadcast_shapes(shape_x, shape_y), dtype)


def array_and_dtype(draw: Draw) -> Arguments:
    return one_array(draw) | {"dtype": draw.choice(None, "int32", "uint64", "float32")}


def array_and_axis(draw: Draw) -> Arguments:
    x = draw.array(draw.shape(1))
    return {"x": x, "axis": draw.axis(x.ndim)}


def two_shapes(draw: Draw) -> Arguments:
    shape, dtype = draw.shape(), draw.choice(None, draw.dtype.name)
    return {
        "shape_x": draw.broadcastable(shape),
        "shape_y": draw.broadcastable(shape),
        "dtype": dtype,
    }


def adapt_shape_of(arguments: Arguments) -> None:
    if "dtype" in arguments:
        arguments["dtype"] = from_code(read_int(arguments["dtype"]))


def adapt_shapes(arguments: Arguments) -> None:
    """The result has the inputs' dtype."""
    arguments["dtype"] = promote(*(from_numpy(given.dtype) for given in arguments.values()))
    take_whole_numbers(arguments, "shape_x", "shape_y")


def write_sizes(z: Tensor, sizes: Shape) -> None:
    for axis, length in enumerate(sizes):
        z[axis] = length


@op(
    one_shape,
    array_and_dtype,
    ALL,
    Libnd4j(synonyms="shape", i_args="dtype?", adapt=adapt_shape_of),
)
def shape_of(z: Tensor, /, x: Tensor, dtype: DType | None = None) -> None:
    """z = x.shape, in int64 unless `dtype` is given

    NumPy: `np.array(x.shape, int)`
    PyTorch: `torch.tensor(x.shape)`

    >>> nf.shape_of(np.zeros((5, 3)))
    array([5, 3])
    """
    write_sizes(z, x.shape)


@op(several_shapes, any_arrays, ALL, Libnd4j(synonyms="shape_n", inputs="x*"))
def shapes_of(z: Sequence[Tensor], /, x: Sequence[Tensor]) -> None:
    """z[k] = x[k].shape, in int64

    NumPy: `[np.array(array.shape, int) for array in x]`
    PyTorch: `[torch.tensor(array.shape) for array in x]`

    >>> nf.shapes_of([np.zeros((5, 3)), np.zeros(2)])
    (array([5, 3]), array([2]))
    """
    for sizes, array in zip(z, x, strict=True):
        write_sizes(sizes, array.shape)


@op(axis_count, one_array, ALL)
def rank(z: Tensor, /, x: Tensor) -> None:
    """z = the number of axes of x, in int32

    NumPy: `np.array(x.ndim, np.int32)`
    PyTorch: `torch.tensor(x.ndim)`

    >>> nf.rank(np.zeros((5, 3)))
    array(2, dtype=int32)
    """
    z[()] = x.ndim


@op(element_count, one_array, ALL)
def size(z: Tensor, /, x: Tensor) -> None:
    """z = the number of elements of x, in int64

    NumPy: `np.array(x.size)`
    PyTorch: `torch.tensor(x.numel())`

    >>> nf.size(np.zeros((5, 3)))
    array(15)
    """
    z[()] = x.size


@op(one_size, array_and_axis, ALL, Libnd4j(i_args="axis"))
def size_at(z: Tensor, /, x: Tensor, axis: int) -> None:
    """z = x.shape[axis], in int64

    NumPy: `np.array(x.shape[axis])`
    PyTorch: `torch.tensor(x.size(axis))`

    >>> nf.size_at(np.zeros((5, 3)), -1)
    array(3)
    """
    z[()] = x.shape[axis]


@op(common_shape, two_shapes, (INT64, INT32), Libnd4j(inputs="shape_x shape_y", adapt=adapt_shapes))
def broadcast_dynamic_shape(
    z: Tensor, /, shape_x: Ints, shape_y: Ints, dtype: DType | None = None
) -> None:
    """z = the shape that arrays of `shape_x` and `shape_y` broadcast to

    It is in int64 unless `dtype` is given. In `execute` it has the dtype of the inputs.

    NumPy: `np.array(np.broadcast_shapes(shape_x, shape_y), int)`
    PyTorch: `torch.tensor(torch.broadcast_shapes(shape_x, shape_y))`

    >>> nf.broadcast_dynamic_shape((5, 1, 4), (3, 1))
    array([5, 3, 4])
    """
    rank = z.size
    padded = [(1,) * (rank - len(shape)) + shape for shape in (shape_x, shape_y)]
    for axis, (of_x, of_y) in enumerate(zip(*padded, strict=True)):
        z[axis] = of_y if of_x == 1 else of_x
