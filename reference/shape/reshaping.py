"""The same elements in the same order, under another shape."""

from ndforge.reference.core.convention import Libnd4j
from ndforge.reference.core.dtypes import ALL
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Axes, Ints
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.shape._reshaping import (
    adapt_new_axis,
    adapt_order,
    adapt_reshape,
    adapt_shape,
    adapt_squeeze,
    array_and_cut,
    array_and_model,
    array_and_new_axes,
    array_and_order,
    array_and_shape,
    array_and_unit_axes,
    array_shape_and_layout,
    as_matrix,
    in_order,
    new_shape,
    new_shape_in_own_order,
    shape_of_other,
    with_unit_axes,
    without_unit_axes,
)
from ndforge.reference.shape._shared import Order


def refill(z: Tensor, x: Tensor) -> None:
    """Read x and write z, both in C order: the last index runs fastest."""
    for i, j in zip(indices(z.shape), indices(x.shape), strict=True):
        z[i] = x[j]


@op(
    new_shape,
    array_shape_and_layout,
    ALL,
    Libnd4j(inputs="x shape?", i_args="numbers*", adapt=adapt_reshape),
)
def reshape(z: Tensor, /, x: Tensor, shape: Ints, *, layout: Order = "C") -> None:
    """z = the elements of x, counted in C order, as a new array of `shape`

    One size may be -1, for whatever is left. `layout` is the order of z in memory, and changes no
    value.

    NumPy: `np.reshape(x, shape)`. It gives a view where it can, and its `order` changes the values.
    PyTorch: `torch.reshape(x, shape)`. It gives a view where it can.

    >>> nf.reshape([[1, 2, 3], [4, 5, 6]], (-1, 2))
    array([[1, 2],
           [3, 4],
           [5, 6]])
    """
    refill(z, x)


@op(new_shape_in_own_order, array_and_shape, ALL, Libnd4j(inputs="x shape", adapt=adapt_shape))
def set_shape(z: Tensor, /, x: Tensor, shape: Ints) -> None:
    """z = reshape(x, shape), in F order in memory if x is

    NumPy: `np.reshape(x, shape)`. It gives a view where it can.
    PyTorch: `torch.reshape(x, shape)`. It gives a view where it can.

    >>> np.isfortran(nf.set_shape(np.zeros((2, 6), order="F"), (3, 4)))
    True
    """
    refill(z, x)


@op(shape_of_other, array_and_model, ALL, Libnd4j(synonyms="reshape_as"))
def reshapeas(z: Tensor, /, x: Tensor, y: Tensor) -> None:
    """z = reshape(x, y.shape)

    libnd4j can change the shape of x itself. Here `out` must already have the shape of y.

    NumPy: `np.reshape(x, y.shape)`. It gives a view where it can.
    PyTorch: `x.reshape_as(y)`. It gives a view where it can.

    >>> nf.reshapeas([1, 2, 3, 4], np.zeros((2, 2)))
    array([[1, 2],
           [3, 4]])
    """
    refill(z, x)


@op(
    with_unit_axes,
    array_and_new_axes,
    ALL,
    Libnd4j(inputs="x axis?", i_args="i_axis?", adapt=adapt_new_axis),
)
def expand_dims(z: Tensor, /, x: Tensor, axis: Ints) -> None:
    """z = x, with a new axis of size 1 at each of `axis`, which count the axes of z

    NumPy: `np.expand_dims(x, axis)`. It gives a view.
    PyTorch: `torch.unsqueeze(x, axis)` if `isinstance(axis, int)`. It gives a view.

    >>> nf.expand_dims([1, 2], -1)
    array([[1],
           [2]])
    """
    refill(z, x)


@op(
    without_unit_axes,
    array_and_unit_axes,
    ALL,
    Libnd4j(inputs="x axis?", i_args="i_axis*", adapt=adapt_squeeze),
)
def squeeze(z: Tensor, /, x: Tensor, axis: Axes = None) -> None:
    """z = x, without the axes of size 1 that `axis` names, or by default without any

    Naming a longer axis is an error, but `execute` passes over it.

    NumPy: `np.squeeze(x, axis)`. It gives a view.
    PyTorch: `torch.squeeze(x, axis)` if `axis is not None`. It gives a view.

    >>> nf.squeeze([[[1], [2]]])
    array([1, 2])
    """
    refill(z, x)


@op(as_matrix, array_and_cut, ALL, Libnd4j(i_args="axis"))
def flatten_2d(z: Tensor, /, x: Tensor, axis: int = 1) -> None:
    """z = x as a matrix: the axes before `axis` make its rows, and the rest its columns

    NumPy: `x.reshape(np.prod(x.shape[:axis], dtype=int), -1)`. It gives a view where it can.
    PyTorch: `x.reshape(x.shape[:axis].numel(), -1)`. It gives a view where it can.

    >>> nf.flatten_2d(np.zeros((8, 28, 28))).shape
    (8, 784)
    """
    refill(z, x)


@op(in_order, array_and_order, ALL, Libnd4j(i_args="order", adapt=adapt_order))
def order(z: Tensor, /, x: Tensor, order: Order = "C") -> None:
    """z = x, lying in memory by rows ("C") or by columns ("F")

    NumPy: `np.array(x, order=order)`
    PyTorch: `x.clone(memory_format=torch.contiguous_format)`. It has no F order.

    >>> nf.order([[1, 2, 3], [4, 5, 6]], "F").strides
    (8, 16)
    """
    refill(z, x)
