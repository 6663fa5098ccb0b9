"""Attention's shapes and dtypes, and how libnd4j calls it."""

import numpy as np

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.dtypes import BOOL
from ndforge.reference.core.operand import Operand, Shape
from ndforge.reference.core.parameters import read_number
from ndforge.reference.core.rules import (
    Outcome,
    broadcast_shapes,
    float_type,
    require_broadcast,
    require_shape,
)


def arranged(shape: Shape, time_last: bool) -> Shape:
    """From (..., time, feature) to the caller's order, or back. It serves indices too."""
    return (*shape[:-2], shape[-1], shape[-2]) if time_last else shape


def _sequences(queries: Operand, keys: Operand, values: Operand, time_last: bool) -> list[Shape]:
    """Their shapes, with the leading axes broadcast, and time before features."""
    for name, x in ("queries", queries), ("keys", keys), ("values", values):
        if x.ndim < 2:
            layout = "features, time" if time_last else "time, features"
            raise ValueError(f"{name} has shape {x.shape}; expected [..., {layout}]")
    try:
        lead = broadcast_shapes(queries.shape[:-2], keys.shape[:-2], values.shape[:-2])
    except ValueError:
        raise ValueError(
            f"queries, keys and values have shapes {queries.shape}, {keys.shape} and "
            f"{values.shape}; expected leading axes that broadcast"
        ) from None
    q, k, v = [lead + arranged(x.shape, time_last)[-2:] for x in (queries, keys, values)]
    if k[-2] != v[-2]:
        raise ValueError(f"values has {v[-2]} time steps; expected those of keys, {k[-2]}")
    return [q, k, v]


def _outcome(
    factors: list[Operand], shapes: list[Shape | None], mask: Operand | None, weights: Shape
) -> Outcome:
    """A mask has no say in the dtype, and one of floats is not rounded to 16 bits."""
    dtype = float_type(*factors)
    outputs = [None if shape is None else (shape, dtype) for shape in shapes]
    if mask is None:
        return Outcome(outputs, dtype)
    require_broadcast("mask", mask, weights)
    return Outcome(outputs, dtype, dtypes={"mask": dtype.working if mask.dtype.is_float else BOOL})


def _results(queries: Operand, keys: Operand, values: Operand, time_last: bool) -> list[Shape]:
    """The shapes of z and of the weights."""
    q, k, v = _sequences(queries, keys, values, time_last)
    if k[-1] != q[-1]:
        raise ValueError(f"keys has {k[-1]} features; expected those of queries, {q[-1]}")
    return [arranged((*q[:-1], size), time_last) for size in (v[-1], k[-2])]


def _projected_results(factors: list[Operand], time_last: bool) -> list[Shape]:
    """As `_results`, for three sequences and four arrays of weights."""
    queries, keys, values, query_weights, key_weights, value_weights, output_weights = factors
    q, k, v = _sequences(queries, keys, values, time_last)
    for name, x in ("query_weights", query_weights), ("value_weights", value_weights):
        if x.ndim != 3:
            raise ValueError(f"{name} has shape {x.shape}; expected [heads, size, features]")
    (heads, size, _), value_size = query_weights.shape, value_weights.shape[1]
    require_shape("query_weights", query_weights, (heads, size, q[-1]))
    require_shape("key_weights", key_weights, (heads, size, k[-1]))
    require_shape("value_weights", value_weights, (heads, value_size, v[-1]))
    if output_weights.shape[:-1] != (heads * value_size,):
        raise ValueError(
            f"output_weights has shape {output_weights.shape}; expected [{heads * value_size}, "
            f"outputs], for {heads} heads of {value_size}"
        )
    shapes = (*q[:-1], output_weights.shape[1]), (*q[:-2], heads, q[-2], k[-2])
    return [arranged(shape, time_last) for shape in shapes]


def attended(
    queries: Operand,
    keys: Operand,
    values: Operand,
    mask: Operand | None,
    return_weights: bool,
    time_last: bool,
) -> Outcome:
    z, weights = _results(queries, keys, values, time_last)
    shapes = [z, weights if return_weights else None]
    return _outcome([queries, keys, values], shapes, mask, weights)


def attended_gradients(
    queries: Operand,
    keys: Operand,
    values: Operand,
    grad: Operand,
    mask: Operand | None,
    time_last: bool,
) -> Outcome:
    z, weights = _results(queries, keys, values, time_last)
    require_shape("grad", grad, z)
    factors = [queries, keys, values]
    return _outcome([*factors, grad], [x.shape for x in factors], mask, weights)


def projected(
    queries: Operand,
    keys: Operand,
    values: Operand,
    query_weights: Operand,
    key_weights: Operand,
    value_weights: Operand,
    output_weights: Operand,
    mask: Operand | None,
    return_weights: bool,
    time_last: bool,
) -> Outcome:
    factors = [queries, keys, values, query_weights, key_weights, value_weights, output_weights]
    z, weights = _projected_results(factors, time_last)
    return _outcome(factors, [z, weights if return_weights else None], mask, weights)


def projected_gradients(
    queries: Operand,
    keys: Operand,
    values: Operand,
    query_weights: Operand,
    key_weights: Operand,
    value_weights: Operand,
    output_weights: Operand,
    grad: Operand,
    mask: Operand | None,
    time_last: bool,
) -> Outcome:
    factors = [queries, keys, values, query_weights, key_weights, value_weights, output_weights]
    z, weights = _projected_results(factors, time_last)
    require_shape("grad", grad, z)
    return _outcome([*factors, grad], [x.shape for x in factors], mask, weights)


def _as_libnd4j(arguments: Arguments) -> None:
    """Time is the last axis, and a mask [batch, key time] of 1s and 0s adds 0 or -1e9."""
    arguments["time_last"] = True
    for flag in arguments.keys() & {"scaled", "return_weights"}:
        arguments[flag] = read_number(arguments[flag]) != 0
    keys, is_projected = arguments["keys"], "key_weights" in arguments
    shapes = [arguments[name].shape for name in ("queries", "keys", "values")]
    if keys.ndim not in (3, 4 - is_projected) or len({shape[:-2] for shape in shapes}) > 1:
        lead = "batch" if is_projected else "batch, heads?"
        raise ValueError(
            f"queries, keys and values have shapes {shapes}; expected [{lead}, features, time], "
            "with the same leading axes"
        )
    if "mask" in arguments:
        mask = arguments["mask"]
        if mask.shape != (keys.shape[0], keys.shape[-1]):
            raise ValueError(
                f"mask has shape {mask.shape}; expected [batch, time] of keys, "
                f"whose shape is {keys.shape}"
            )
        head_axes = keys.ndim - 3 + is_projected
        bias = (np.asarray(mask, float) - 1) * 1e9
        arguments["mask"] = np.expand_dims(bias, (*range(1, 1 + head_axes), -1))


def _convention(inputs: str, i_args: str) -> Libnd4j:
    return Libnd4j(inputs=f"queries keys values {inputs} mask?", i_args=i_args, adapt=_as_libnd4j)


_WEIGHTS = "query_weights key_weights value_weights output_weights"
PLAIN = _convention("", "scaled? return_weights?")
PLAIN_GRADIENT = _convention("grad", "scaled?")
PROJECTED = _convention(_WEIGHTS, "scaled? return_weights?")
PROJECTED_GRADIENT = _convention(f"{_WEIGHTS} grad", "scaled?")
