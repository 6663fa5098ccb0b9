"""Reading the same bits as another dtype. Bytes count from the least significant."""

import math
from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Kind
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain, total
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.elementwise.cast import dtype_from_code


def read_bits(value: Any) -> Operand:
    x = Operand(value)
    if x.is_literal:
        raise TypeError(
            f"{value!r} has no dtype to give it bits; expected an array or a NumPy scalar"
        )
    return Operand(x.data.view(f"{'=' if x.data.dtype.isnative else '>'}u{x.dtype.size}"))


Bits: TypeAlias = Annotated[Tensor, Kind(read_bits, "ArrayLike", role="tensor", is_bits=True)]
"""A tensor of any dtype, seen as unsigned integers of the same size."""


def reinterpreted(x: Operand, dtype: DType) -> Outcome:
    shape, size = x.shape, x.dtype.size
    if dtype.size < size:
        shape = (*shape, size // dtype.size)
    elif dtype.size > size:
        if shape[-1:] != (dtype.size // size,):
            expected = f"a last axis of {dtype.size // size}, to fill one {dtype}"
            raise ValueError(f"x has shape {shape}; expected {expected}")
        shape = shape[:-1]
    return Outcome([(shape, dtype)], x.dtype)


def bits_and_dtype(draw: Draw) -> Arguments:
    shape, dtype = draw.shape(), draw.choice(*ALL)
    parts = (dtype.size // draw.dtype.size,) if dtype.size > draw.dtype.size else ()
    return {"x": draw.array((*shape, *parts)), "dtype": dtype.name}


def as_float(bits: int, dtype: DType) -> float:
    """IEEE 754's layout: a sign, a biased exponent and a fraction."""
    places = dtype.precision - 1
    sign = -1 if bits >> dtype.bits - 1 else 1
    exponent, fraction = divmod(bits % 2 ** (dtype.bits - 1), 2**places)
    if exponent == 2 * dtype.max_exponent - 1:
        return math.nan if fraction else sign * math.inf
    if exponent == 0:  # subnormal, with no leading 1
        return sign * math.ldexp(fraction, dtype.min_exponent - places)
    return sign * math.ldexp(2**places + fraction, dtype.min_exponent + exponent - 1 - places)


@op(
    reinterpreted,
    bits_and_dtype,
    ALL,
    Libnd4j(synonyms="BitCast", i_args="code?", d_args="dtype?", adapt=dtype_from_code),
)
def bitcast(z: Tensor, /, x: Bits, dtype: DType) -> None:
    """z = the bits of x, read as `dtype`.

    A narrower dtype adds a last axis for the parts of each element, the least significant first.
    A wider one joins the parts on the last axis. As a bool, any byte but zero is true. The
    reference backend gives the same NaN for all the patterns that are one; kernels keep every bit.

    NumPy: `x.view(dtype)` if `"int" in dtype and np.dtype(dtype).itemsize == x.itemsize`. Between
        sizes, it rescales the last axis.
    PyTorch: none. `x.view` takes PyTorch's dtypes.
    TensorFlow: `tf.bitcast(x, dtype)` if `"int" in dtype`

    >>> nf.bitcast(np.float32(1), "uint8")
    array([  0,   0, 128,  63], dtype=uint8)
    """

    def byte(at: int) -> Number:
        element, place = divmod(at, x.dtype.size)
        return x.flat[element] >> 8 * place & 0xFF

    for k in range(z.size):
        bits = total(byte(k * dtype.size + place) << 8 * place for place in range(dtype.size))
        z.flat[k] = as_float(plain(bits), dtype) if dtype.is_float else bits
