"""`nf.NDArray`: a NumPy array whose arithmetic runs on ndforge's kernels."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ndforge import shape_info
from ndforge.codegen.native.runtime import plain_subclasses
from ndforge.functions import function
from ndforge.ndarray.routing import Comparison, MatrixProduct, Operator, Route, operators, reduction
from ndforge.reference.core.operand import Array, as_array
from ndforge.reference.core.parameters import read_int
from ndforge.shape_info import ShapeInfo
from ndforge.shape_info.arguments import Integers, about, distinct_positions

_wrap = np.ndarray.__array_wrap__  # every ufunc calls it, and super() is slow


class NDArray(np.ndarray[Any, np.dtype[Any]]):
    """An ndarray with libnd4j's array methods, and with operators and reductions on kernels.

    >>> a = nf.NDArray.zeros((2, 3), "float32", order="f").linspace(1)
    >>> (a * 2).sum(axis=1)
    NDArray([12., 30.], dtype=float32)
    """

    __slots__ = ()

    __add__, __radd__, __iadd__ = operators("add", "add", np.add)
    __sub__, __rsub__, __isub__ = operators("sub", "subtract", np.subtract)
    __mul__, __rmul__, __imul__ = operators("mul", "multiply", np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = operators("truediv", "divide", np.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = operators("floordiv", "floordiv", np.floor_divide)
    __mod__, __rmod__, __imod__ = operators("mod", "floormod", np.remainder)
    __and__, __rand__, __iand__ = operators("and", "bitwise_and", np.bitwise_and)
    __or__, __ror__, __ior__ = operators("or", "bitwise_or", np.bitwise_or)
    __xor__, __rxor__, __ixor__ = operators("xor", "bitwise_xor", np.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = operators("lshift", "shift_bits", np.left_shift)
    __rshift__, __rrshift__, __irshift__ = operators("rshift", "rshift_bits", np.right_shift)
    __matmul__ = MatrixProduct("matmul", "matmul", np.matmul).method
    __rmatmul__ = MatrixProduct("matmul", "matmul", np.matmul, "r").method
    _power, __rpow__, _power_in_place = operators("pow", "pow", np.power)
    _root = Operator("sqrt", "sqrt", np.sqrt).method
    _root_in_place = Operator("sqrt", "sqrt", np.sqrt, "i").method

    __neg__ = Operator("neg", "neg", np.negative).method
    __abs__ = Operator("abs", "abs", np.absolute).method
    __invert__ = Operator("invert", "toggle_bits", np.invert).method

    __eq__ = Comparison("eq", "equals", np.equal).method
    __ne__ = Comparison("ne", "not_equals", np.not_equal).method
    __lt__ = Comparison("lt", "less", np.less).method
    __le__ = Comparison("le", "less_equal", np.less_equal).method
    __gt__ = Comparison("gt", "greater", np.greater).method
    __ge__ = Comparison("ge", "greater_equal", np.greater_equal).method

    sum = reduction("sum", "reduce_sum", "axis dtype out keepdims")
    prod = reduction("prod", "reduce_prod", "axis dtype out keepdims")
    mean = reduction("mean", "reduce_mean", "axis dtype out keepdims")
    max = reduction("max", "reduce_max", "axis out keepdims")
    min = reduction("min", "reduce_min", "axis out keepdims")
    argmax = reduction("argmax", "argmax", "axis out", "keepdims")
    var = reduction("var", "reduce_variance", "axis dtype out ddof keepdims")
    std = reduction("std", "reduce_stdev", "axis dtype out ddof keepdims")

    def __pow__(self, exponent: Any, modulus: None = None, /) -> Any:
        """As in NumPy, a square, a square root and a reciprocal are correctly rounded."""
        kind = self.dtype.kind
        if kind == "b" or modulus is not None:
            return super().__pow__(exponent, modulus)
        if kind == "f" and type(exponent) in (int, float):
            if exponent == 2:
                return self * self
            if exponent == 0.5:
                return self._root()
            if exponent == -1:
                return 1 / self
        return self._power(exponent)

    def __ipow__(self, exponent: Any, /) -> Any:  # type: ignore[misc, override]
        if self.dtype.kind == "f" and type(exponent) in (int, float):
            if exponent == 2:
                return self.__imul__(self)
            if exponent == 0.5:
                return self._root_in_place()
            if exponent == -1:
                return self.assign(1 / self)
        return self._power_in_place(exponent)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Where a plain array gives a scalar, so does this; other subclasses give a 0-d array."""
        return array[()] if return_scalar else _wrap(self, array)

    @classmethod
    def of(cls, data: ArrayLike, dtype: DTypeLike | None = None, order: Any = "k") -> Self:
        """A copy of `data`. To share an array's memory, use `array.view(nf.NDArray)`."""
        if isinstance(data, np.ndarray):
            data = as_array(data)  # refuses to drop a mask
        return np.array(data, dtype, order=order).view(cls)

    @classmethod
    def zeros(cls, shape: Any, dtype: DTypeLike = float, order: Any = "c") -> Self:
        """A new array of zeros, in C or F order."""
        return np.zeros(shape, dtype, order).view(cls)

    def dup(self, order: Any = "k") -> Self:
        """A copy in C or F order; by default, in the order of this array."""
        return self.copy(order)

    def ulike(self) -> Self:
        """An uninitialised array of the same shape, dtype and order."""
        return np.empty_like(self)

    def assign(self, value: ArrayLike) -> Self:
        """Overwrite every element, as `self[...] = value` does."""
        self[...] = value
        return self

    def linspace(self, start: float, step: float = 1) -> Self:
        """Fill with start, start + step, ... in row-major order, whatever the memory order."""
        is_whole = all(isinstance(number, int | np.integer) for number in (start, step))
        if is_whole and self.dtype.kind in "iu":
            # Modulo 2^64, since a float64 would round large integers.
            values: Array = np.arange(self.size, dtype=np.uint64)
            start, step = int(start) % 2**64, int(step) % 2**64
        else:
            values = np.arange(self.size, dtype=np.result_type(float, start, step))
        values *= step
        values += start
        return self.assign(values.reshape(self.shape))

    def is_same_shape(self, other: ArrayLike) -> bool:
        return bool(self.shape == np.shape(other))

    def equals_to(self, other: ArrayLike, eps: float = 1e-5) -> bool:
        """Whether shape and dtype are the same, and floats agree within `eps`.

        The difference may be absolute or relative. A vector also equals a row or a column, and a
        list has no dtype to differ in.
        """
        if not eps >= 0:
            raise ValueError(f"NDArray.equals_to: eps is {eps}; expected 0 or more")
        a, b = np.asarray(self), as_array(other)
        if isinstance(other, np.ndarray) and not np.can_cast(a.dtype, b.dtype, "equiv"):
            return False
        if {a.ndim, b.ndim} == {1, 2}:
            a, b = a.squeeze(), b.squeeze()
        if a.shape != b.shape:
            return False
        differs = a != b
        if not differs.any() or not (a.dtype.kind in "fc" or a.dtype.name == "bfloat16"):
            return not differs.any()
        a, b = (x[differs].astype(np.promote_types(x.dtype, float)) for x in (a, b))
        with np.errstate(over="ignore", invalid="ignore"):
            error = abs(a - b) / np.maximum(1, np.maximum(abs(a), abs(b)))
        return bool((error <= eps).all())

    @property
    def shape_info(self) -> ShapeInfo:
        """libnd4j's description of this array's layout."""
        return shape_info.of(self)

    @about("NDArray.tads")
    def tads(self, axes: Integers) -> list[Self]:
        """The tensors along `axes`: views that keep those axes, in C order over the others."""
        kept = distinct_positions("axes", axes, self.ndim)
        others = [axis for axis in range(self.ndim) if axis not in kept]
        moved: Any = self.transpose(others + sorted(kept))
        return [moved[(*at, ...)] for at in np.ndindex(moved.shape[: len(others)])]

    @about("NDArray.sub_array")
    def sub_array(self, index: int, axes: Integers) -> Self:
        """The view without `axes`, at position `index` in C order over them."""
        fixed = sorted(distinct_positions("axes", axes, self.ndim))
        moved: Any = np.moveaxis(self, fixed, range(len(fixed)))
        counts = moved.shape[: len(fixed)]
        index, count = read_int(index), int(np.prod(counts))
        if not -count <= index < count:
            raise IndexError(f"index is {index}; expected one within the {count} sub-arrays")
        view: Self = moved[(*np.unravel_index(index % count, counts), ...)]
        return view

    @about("NDArray.apply_broadcast")
    def apply_broadcast(
        self,
        op: str | Callable[..., Any],
        axes: Integers,
        other: ArrayLike,
        out: Array | None = None,
    ) -> Any:
        """`op(self, other)`, with each axis of `other` lying along the matching one of `axes`."""
        along, y = distinct_positions("axes", axes, self.ndim), as_array(other)
        shape = tuple(self.shape[axis] for axis in along)
        if y.squeeze().shape != tuple(size for size in shape if size != 1):
            raise ValueError(f"other has shape {y.shape}; expected {shape} for axes {along}")
        y = y.reshape(shape + (1,) * (self.ndim - len(along)))
        y = np.moveaxis(y, range(len(along)), along)
        result = (function(op) if isinstance(op, str) else op)(self, y, out=out)
        return np.asarray(result).view(type(self)) if out is None else out


Route.owner = NDArray
plain_subclasses.add(NDArray)
