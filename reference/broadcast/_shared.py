"""Rules, drawn cases and libnd4j's conventions for the ops on two broadcast arrays."""

from ndforge.reference.core.adapters import keep_dtype_of_x
from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Outcome, broadcast_shapes, result_type


def promoted(x: Operand, y: Operand, dtype: DType | None) -> Outcome:
    dtype = dtype or result_type(x, y)
    return Outcome([(broadcast_shapes(x.shape, y.shape), dtype)], dtype)


def two_arrays(draw: Draw) -> Arguments:
    shape = draw.shape()
    return {"x": draw.array(draw.broadcastable(shape)), "y": draw.array(draw.broadcastable(shape))}


def in_dtype_of_x(name: str = "", synonyms: str = "") -> Libnd4j:
    """libnd4j never promotes: the result has the dtype of x."""
    return Libnd4j(name, synonyms, adapt=keep_dtype_of_x, keeps_legacy_empty=True)
