"""Evenly spaced points, from one end of a line to the other."""

import numpy as np

from ndforge.reference.core.adapters import take_whole_numbers
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT32, FLOAT64, NUMBERS, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import MOST_ELEMENTS, Outcome, require_number
from ndforge.reference.core.tensor import Tensor


def points(num: int, dtype: DType | None) -> Outcome:
    dtype = require_number("dtype", dtype or FLOAT64)
    if not 0 <= num <= MOST_ELEMENTS:
        raise ValueError(f"num is {num}; expected 0 to 2**48")
    return Outcome([((num,), dtype)], dtype, dtypes={"start": FLOAT64, "stop": FLOAT64})


def ends_and_count(draw: Draw) -> Arguments:
    ends = draw.array((2,)) if draw.dtype.is_float else draw.uniform((2,), 0, 100)
    start, stop = map(float, ends)
    return {"start": start, "stop": stop, "num": draw.shape(1, 1)[0], "dtype": draw.dtype.name}


def adapt_lin_space(arguments: Arguments) -> None:
    start = arguments.get("start")
    arguments.setdefault("dtype", start.dtype if isinstance(start, np.ndarray) else FLOAT32)
    take_whole_numbers(arguments, "num")


@op(
    points,
    ends_and_count,
    NUMBERS,
    Libnd4j(
        inputs="start? stop? num?",
        t_args="start? stop?",
        i_args="num?",
        d_args="dtype?",
        adapt=adapt_lin_space,
    ),
)
def lin_space(
    z: Tensor, /, start: Scalar, stop: Scalar, num: int = 50, dtype: DType | None = None
) -> None:
    """z[i] = start + i * (stop - start) / (num - 1), which ends exactly at `stop`

    It is computed in float64, which is also the default `dtype`. Integers are truncated.

    NumPy: `np.linspace(start, stop, num, dtype=dtype)`. Integers are rounded down.
    PyTorch: `torch.linspace(start, stop, num)`

    >>> nf.lin_space(2, 3, 5)
    array([2.  , 2.25, 2.5 , 2.75, 3.  ])
    """
    for i in range(num):
        if i in (0, num - 1):
            z[i] = stop if i else start
        else:
            z[i] = start + i * ((stop - start) / (num - 1))
