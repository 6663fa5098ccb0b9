"""Evenly spaced numbers."""

import math
from typing import Annotated, Any, TypeAlias

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import (
    FLOAT32,
    FLOAT64,
    INT32,
    INT64,
    NUMBERS,
    UINT64,
    DType,
    from_numpy,
)
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Kind, read_int, read_number
from ndforge.reference.core.rules import MOST_ELEMENTS, Outcome, require_number
from ndforge.reference.core.tensor import Tensor


def _read_term(value: Any) -> Any:
    number = read_number(value)
    if abs(number) > UINT64.highest if isinstance(number, int) else not math.isfinite(number):
        raise ValueError(f"expected a finite float or an integer of 64 bits, got {number}")
    return number


Term: TypeAlias = Annotated[Any, Kind(_read_term, "float")]
"""A number that decides the output's size, and so is static."""


def progression(start: Term, limit: Term | None, step: Term, dtype: DType | None) -> Outcome:
    if limit is None:
        start, limit = 0, start
    is_whole = all(isinstance(term, int) for term in (start, limit, step))
    dtype = require_number("dtype", dtype or (INT64 if is_whole else FLOAT64))
    if step == 0 or (limit != start and (limit > start) != (step > 0)):
        raise ValueError(f"step is {step}; expected one that leads from {start} to {limit}")
    steps = -((start - limit) // step) if is_whole else (limit - start) / step
    if steps > MOST_ELEMENTS:
        raise ValueError(f"step is {step}; expected at most 2**48 steps from {start} to {limit}")
    count = max(math.ceil(steps), int(limit != start))  # the quotient can underflow
    if dtype.is_float or not is_whole:
        start, step = float(start), float(step)
    for end in (start, start + (count - 1) * step) if dtype.is_integer and count else ():
        if not dtype.lowest <= int(end) <= dtype.highest:
            raise ValueError(f"the range reaches {end}, which {dtype} cannot hold")
    return Outcome([((count,), dtype)], dtype, {"start": start, "step": step})


def terms(draw: Draw) -> Arguments:
    dtype, count = draw.dtype, draw.size(draw.most, empty=True)
    start: float
    step: float
    if dtype.is_float:
        start, step = draw.random.uniform(-9, 9), draw.choice(1, -2, 0.1, -1 / 3, 1e-5)
    else:
        count = min(count, dtype.highest // 3)
        size = draw.choice(1, 3, dtype.highest // max(count, 1))
        upwards = (draw.choice(dtype.lowest, 0), size)
        start, step = draw.choice(upwards, (dtype.highest, -size))
    return {"start": start, "limit": start + count * step, "step": step, "dtype": dtype.name}


def adapt_range(arguments: Arguments) -> None:
    """The terms are the inputs' first elements, or else the i_args, or else the t_args."""
    names = ("start", "limit", "step")
    integers, floats = arguments.pop("integers", ())[:3], arguments.pop("floats", ())[:3]
    if "start" in arguments and from_numpy(arguments["start"].dtype).is_integer:
        take_whole_numbers(arguments, *names)
    if arrays := [arguments[name] for name in names if name in arguments]:
        given, dtype = [array.flat[:1] for array in arrays], from_numpy(arrays[0].dtype)
    elif integers:
        is_long = any(not INT32.lowest <= read_int(term) <= INT32.highest for term in integers)
        given, dtype = integers, INT64 if is_long else INT32
    else:
        given, dtype = floats, FLOAT32
    arguments.update(zip(names, given, strict=False))
    arguments.setdefault("dtype", dtype)


@op(
    progression,
    terms,
    NUMBERS,
    Libnd4j(
        inputs="start? limit? step?",
        t_args="floats*",
        i_args="integers*",
        d_args="dtype?",
        adapt=adapt_range,
    ),
)
def range(
    z: Tensor, /, start: Term, limit: Term | None = None, step: Term = 1, dtype: DType | None = None
) -> None:
    """z[i] = start + i * step, for ceil((limit - start) / step) elements

    One number alone is the limit. Integers give int64, and are exact. Floats give float64, and are
    computed in it whatever `dtype` is. A step that leads away from the limit is an error.
    libnd4j drops the last element of some ranges that end towards zero, such as this one.

    NumPy: `np.arange(start, limit, step)`. A step that leads away gives no elements.
    PyTorch: `torch.arange(start, limit, step)`. Floats give float32.

    >>> nf.range(5, 0, -2)
    array([5, 3, 1])
    """
    for (i,) in indices(z.shape):
        z[i] = start + i * step
