"""The checks and shapes of the pooling ops."""

from typing import Any

from ndforge.reference.core.dtypes import INT64
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.rules import Outcome, floating, gradient_of, require_number
from ndforge.reference.pool._windows import place_windows


def pooled(
    x: Operand, kernel_size: Shape, stride: Any, padding: Any, dilation: Shape, data_format: str
) -> Outcome:
    require_number("x", x.dtype)
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    return Outcome([(shape, x.dtype)], x.dtype, settled)


def pooled_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
) -> Outcome:
    return pooled_volume_gradient(
        x, grad, kernel_size, stride, padding, dilation, data_format, True
    )


def pooled_volume_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    strict: bool,
) -> Outcome:
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    if not strict and grad.ndim == x.ndim:
        sizes = zip(data_format, shape, grad.shape, strict=True)
        shape = tuple([own if letter in "NC" else given for letter, own, given in sizes])
    return gradient_of(x, grad, shape, **settled)


def averaged(
    x: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
) -> Outcome:
    _require_divisor(divisor_override)
    shape, settled = place_windows(x.shape, kernel_size, stride, padding, dilation, data_format)
    return Outcome([(shape, floating(x.dtype))], floating(x.dtype), settled)


def averaged_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
) -> Outcome:
    _require_divisor(divisor_override)
    return pooled_gradient(x, grad, kernel_size, stride, padding, dilation, data_format)


def averaged_volume_gradient(
    x: Operand,
    grad: Operand,
    kernel_size: Shape,
    stride: Any,
    padding: Any,
    dilation: Shape,
    data_format: str,
    divisor_override: int | None,
    strict: bool,
) -> Outcome:
    _require_divisor(divisor_override)
    return pooled_volume_gradient(
        x, grad, kernel_size, stride, padding, dilation, data_format, strict
    )


def _require_divisor(divisor: int | None) -> None:
    if divisor is not None and not 1 <= divisor <= INT64.highest:
        raise ValueError(f"divisor_override is {divisor}; expected None, or 1 to {INT64.highest}")
