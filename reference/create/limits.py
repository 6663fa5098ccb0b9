"""The limits of a dtype."""

from typing import Literal

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import ALL, DType, from_code
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor


def one_limit(dtype: DType, limit: str) -> Outcome:
    if limit == "smallest_normal" and not dtype.is_float:
        raise TypeError(f"dtype is {dtype}; expected a float dtype, for its smallest_normal")
    return Outcome([((), dtype)], dtype)


def dtype_and_limit(draw: Draw) -> Arguments:
    limits = ("min", "max", "smallest_normal")[: 2 + draw.dtype.is_float]
    return {"dtype": draw.dtype.name, "limit": draw.choice(*limits)}


def adapt_limit(arguments: Arguments) -> None:
    dtype = arguments["dtype"] = from_code(read_int(arguments["dtype"]))
    least = "smallest_normal" if dtype.is_float else "min"
    arguments["limit"] = "max" if read_int(arguments["limit"]) else least


def limit_of(dtype: DType, limit: str) -> float:
    if limit == "smallest_normal":
        return 2.0**dtype.min_exponent
    least, greatest = dtype.finite_range
    return greatest if limit == "max" else least


@op(one_limit, dtype_and_limit, ALL, Libnd4j(i_args="dtype limit", adapt=adapt_limit))
def min_max_datatype(
    z: Tensor, /, dtype: DType, limit: Literal["min", "max", "smallest_normal"] = "max"
) -> None:
    """z = the least or the greatest finite value of `dtype`, or its least positive normal one

    In `execute`, the minimum of a float is its "smallest_normal", as in libnd4j and C++.

    NumPy: `np.array(getattr(np.finfo(dtype), limit))`. Integers have `np.iinfo`.
    PyTorch: `torch.tensor(getattr(torch.finfo(getattr(torch, dtype)), limit), dtype=torch.float64)`

    >>> nf.min_max_datatype("int8", "min")
    array(-128, dtype=int8)
    """
    z[()] = limit_of(dtype, limit)
