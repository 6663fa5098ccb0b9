"""Permutations: arrays that hold each of 0 to n - 1 once."""

from typing import Any

import numpy as np

from ndforge.reference.core.checks import refuse_any
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import INTEGERS, DType
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Indices
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import plain
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.index._draws import draw_count
from ndforge.reference.index._libnd4j import whole
from ndforge.reference.index._shared import check_indices, index_dtype


def inverse(permutation: Operand, dtype: DType | None) -> Outcome:
    own = index_dtype("permutation", permutation)
    dtype = dtype or own
    if permutation.size - 1 > (2**dtype.precision if dtype.is_float else dtype.highest):
        raise ValueError(f"{dtype} cannot hold the positions of {permutation.size} elements")
    return Outcome([(permutation.shape, dtype)], own)


def is_permutation(permutation: Any) -> None:
    check_indices("permutation", permutation, np.size(permutation), from_end=False)
    is_repeat = np.ones(np.shape(permutation), bool)
    is_repeat.flat[np.unique(permutation, return_index=True)[1]] = False
    refuse_any("permutation", permutation, is_repeat, "each value only once")


def shuffled(draw: Draw) -> Arguments:
    count = draw_count(draw, min(draw.most, draw.dtype.highest))
    order = np.argsort(draw.uniform((count,), 0, draw.dtype.highest // 2), kind="stable")
    return {"permutation": draw.lay_out(order)}


def _adapt(arguments: Arguments) -> None:
    arguments["dtype"] = arguments["permutation"].dtype
    arguments["permutation"] = whole(arguments["permutation"])


INVERT = Libnd4j(synonyms="InvertPermutation", adapt=_adapt)


@op(inverse, shuffled, INTEGERS, INVERT, check=is_permutation)
def invert_permutation(z: Tensor, /, permutation: Indices, *, dtype: DType | None = None) -> None:
    """z[permutation[k]] = k

    Elements count in C order. Anything but a permutation of 0 to n - 1 is an error. z has its shape
    and, by default, its dtype.

    NumPy: `np.argsort(permutation)`
    PyTorch: `torch.argsort(permutation)`

    >>> nf.invert_permutation([2, 0, 1])
    array([1, 2, 0])
    """
    for k, place in enumerate([plain(place) for place in permutation.flat]):
        z.flat[place] = k
