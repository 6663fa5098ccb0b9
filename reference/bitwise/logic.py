"""Logic on each bit of an integer, or on a bool. Negative integers are in two's complement."""

from ndforge.reference.broadcast._shared import promoted, two_arrays
from ndforge.reference.core.convention import Libnd4j, alike_in
from ndforge.reference.core.dtypes import BOOL, INTEGERS, DType
from ndforge.reference.core.indexing import broadcast, indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.elementwise._shared import any_dtype, one_array

BITS = (*INTEGERS, BOOL)
ONE_DTYPE = Libnd4j(adapt=alike_in("dtype", "x y"), keeps_legacy_empty=True)


def require_bits(name: str, dtype: DType) -> None:
    if dtype.is_float:
        raise TypeError(f"{name} is {dtype}; expected an integer dtype or bool")


def one_pattern(x: Operand) -> Outcome:
    require_bits("x", x.dtype)
    return any_dtype(x)


def two_patterns(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    require_bits("x", x.dtype)
    require_bits("y", y.dtype)
    outcome = promoted(x, y, dtype)
    require_bits("dtype" if dtype else "the dtype of x and y together", outcome.dtype)
    return outcome


@op(two_patterns, two_arrays, BITS, ONE_DTYPE)
def bitwise_and(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x & y

    NumPy: `np.bitwise_and(x, y)`
    PyTorch: `torch.bitwise_and(x, y)`

    >>> nf.bitwise_and([0b1100, -1], [0b1010, 2])
    array([8, 2])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] & y[j]


@op(two_patterns, two_arrays, BITS, ONE_DTYPE)
def bitwise_or(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x | y

    NumPy: `np.bitwise_or(x, y)`
    PyTorch: `torch.bitwise_or(x, y)`

    >>> nf.bitwise_or([0b1100, -1], [0b1010, 2])
    array([14, -1])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] | y[j]


@op(two_patterns, two_arrays, BITS, ONE_DTYPE)
def bitwise_xor(z: Tensor, /, x: Tensor, y: Tensor, *, dtype: DType | None = None) -> None:
    """z = x ^ y

    NumPy: `np.bitwise_xor(x, y)`
    PyTorch: `torch.bitwise_xor(x, y)`

    >>> nf.bitwise_xor([0b1100, -1], [0b1010, 2])
    array([ 6, -3])
    """
    for i, j, k in broadcast(x, y, z):
        z[k] = x[i] ^ y[j]


@op(one_pattern, one_array, BITS, Libnd4j(repeats=True))
def toggle_bits(z: Tensor, /, x: Tensor) -> None:
    """z = ~x

    libnd4j takes any number of arrays and toggles each, and so does `execute`.

    NumPy: `np.invert(x)`
    PyTorch: `torch.bitwise_not(x)`

    >>> nf.toggle_bits(np.uint8([0, 15]))
    array([255, 240], dtype=uint8)
    """
    every_bit = True if x.dtype is BOOL else -1
    for i in indices(x.shape):
        z[i] = x[i] ^ every_bit
