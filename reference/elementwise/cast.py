"""Conversion between dtypes."""

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, DType, from_code
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import one_array


def conversion(x: Operand, dtype: DType) -> Outcome:
    return Outcome([(x.shape, dtype)], x.dtype)


def array_and_dtype(draw: Draw) -> Arguments:
    return one_array(draw) | {"dtype": draw.choice(*ALL).name}


def dtype_from_code(arguments: Arguments) -> None:
    code = arguments.pop("code", None)
    if code is not None and "dtype" not in arguments:
        arguments["dtype"] = from_code(code)


@op(
    conversion,
    array_and_dtype,
    ALL,
    Libnd4j(synonyms="Cast", i_args="code?", d_args="dtype?", adapt=dtype_from_code),
)
def cast(z: Tensor, /, x: Tensor, dtype: DType) -> None:
    """z = x, stored as `dtype`.

    Floats round to nearest, ties to even. Integers wrap. A float cast to an integer is truncated
    and saturates, and NaN gives 0. Anything but zero is true.

    NumPy: `x.astype(dtype)` if `"float" in str(dtype)`. A float that an integer dtype cannot hold
        gives an undefined value.
    PyTorch: none. `x.to` takes PyTorch's dtypes, and does not saturate.

    >>> nf.cast([-1.9, 300.0, np.nan], "int8")
    array([ -1, 127,   0], dtype=int8)
    """
    for i in indices(x.shape):
        z[i] = x[i]
