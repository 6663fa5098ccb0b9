"""What the normalising layers share."""

from typing import Any

from ndforge.reference.core.checks import converted, refuse_any
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.rules import Spec, floating, result_type


def common_dtype(*operands: Operand | None) -> DType:
    return floating(result_type(*filter(None, operands)))


def shaped_like(dtype: DType, *operands: Operand | None) -> list[Spec | None]:
    """An output for each operand that is there."""
    return [(operand.shape, dtype) if operand else None for operand in operands]


def epsilon_is_not_negative(epsilon: Any, call: Call) -> None:
    refuse_any(
        "epsilon", epsilon, ~(converted(epsilon, call.dtype_of("epsilon")) >= 0), "0 or more"
    )


def grad_comes_last(arguments: Arguments, *optional: str) -> None:
    """Where optional inputs are left out, grad has taken the place of one."""
    present = [name for name in optional if name in arguments]
    if present and "grad" not in arguments:
        arguments["grad"] = arguments.pop(present[-1])
