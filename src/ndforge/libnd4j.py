"""Ops called as libnd4j calls them: by its names, with positional arguments."""

from collections.abc import Callable, Sequence
from functools import update_wrapper
from itertools import chain, repeat
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ndforge import backends
from ndforge.codegen.native.runtime import Execute
from ndforge.functions import delivered, function
from ndforge.reference.core.convention import Arguments, reordered
from ndforge.reference.core.dtypes import DType, as_dtype
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Array, as_array
from ndforge.reference.core.parameters import read_int
from ndforge.reference.core.rules import FROM_DATA
from ndforge.registry import find

Function = TypeVar("Function", bound=Callable[..., Any])


class LegacyEmpty(np.ndarray[Any, np.dtype[Any]]):
    """libnd4j's array with no elements and no shape, which NumPy sees as shape (0,)."""


def legacy_empty(dtype: DTypeLike) -> Array:
    """libnd4j's rank-0 empty array. In `execute`, it makes a broadcast op's result empty."""
    return LegacyEmpty((0,), as_dtype(dtype).numpy)


def _bind(op: Op, inputs: Sequence[Any], t: Any, i: Any, b: Any, d: Any) -> Arguments:
    try:
        if not isinstance(inputs, (list, tuple)):
            raise TypeError(f"inputs is {type(inputs).__name__}; expected a list of arrays")
        return op.libnd4j.bind(list(map(as_array, inputs)), t, i, b, d)
    except INPUT_ERRORS as error:
        raise prefixed(op.name, error) from None


def _take_placeholder(op: Op, inputs: Sequence[Any], arguments: Arguments) -> Array | None:
    make = op.libnd4j.placeholder_maker(inputs)
    return make() if make else arguments.pop("placeholder", None)  # type: ignore[no-any-return]


def _unpromoted(
    op: Op, results: list[Array], arguments: Arguments, backend: str | None
) -> list[Array]:
    """Each result in the dtype of its input, unless the op cannot compute in that one."""
    dtypes = chain(op.libnd4j.result_dtypes(arguments, op.dtypes), repeat(None))
    return [
        z if dtype is None or z.dtype == dtype else function("cast")(z, dtype, backend=backend)
        for z, dtype in zip(results, dtypes, strict=False)
    ]


class _Handler:
    """What the runtime asks about a call to `execute`."""

    def __init__(self, elsewhere: Callable[..., Any]) -> None:
        self.elsewhere = elsewhere

    def translate(self, *call: Any) -> Any:
        from ndforge.translation import translate

        return translate(*call)


def _in_the_runtime(in_python: Function) -> Function:
    """The same function, which skips Python for a form of call that it has seen before."""
    defaults = {"op": ..., "inputs": ...} | (in_python.__kwdefaults__ or {})
    parameters = tuple(defaults), tuple(defaults.values()), "kkkkkkob", 2
    made = Execute(_Handler(in_python), *parameters, False, backends.current, DType)
    return cast(Function, update_wrapper(made, in_python))


@_in_the_runtime
def execute(
    op: str,
    inputs: Sequence[ArrayLike],
    *,
    t_args: Sequence[float] = (),
    i_args: Sequence[int] = (),
    b_args: Sequence[bool] = (),
    d_args: Sequence[DTypeLike] = (),
    out: Sequence[Array] | None = None,
    backend: str | None = None,
) -> list[Array]:
    """Run an op by libnd4j's name, with its argument lists and its result dtypes.

    >>> nf.execute("reduce_sum", [np.int32([[1, 2], [3, 4]])], i_args=[0], b_args=[True])
    [array([[4, 6]], dtype=int32)]
    """
    record = find(op)
    if record.libnd4j.repeats and isinstance(inputs, list | tuple) and len(inputs) > 1:
        each = [execute(op, [x], backend=backend)[0] for x in inputs]
        return each if out is None else delivered(record.name, each, out, backend)
    arguments = _bind(record, inputs, t_args, i_args, b_args, d_args)
    is_empty = record.libnd4j.keeps_legacy_empty and LegacyEmpty in map(type, inputs)
    if is_empty and "*" in record.libnd4j.inputs:
        is_empty = len(inputs) == 1
    elif is_empty:
        arguments.update((name, np.empty(0, arguments[name].dtype)) for name in record.tensors)
    if (placeholder := _take_placeholder(record, inputs, arguments)) is not None:
        both = [function(record.name)(**arguments, backend=backend), placeholder]
        if out is None:
            return _unpromoted(record, both, arguments, backend)
        return delivered(record.name, both, out, backend)
    their_order = record.libnd4j.outputs.split()
    if isinstance(out, list | tuple):
        out = reordered(out, their_order, record.outputs)
        if record.libnd4j.out_sets_dtype and out and isinstance(out[0], np.ndarray):
            arguments["dtype"] = out[0].dtype
    arguments["out"], arguments["backend"] = out, backend
    result = function(record.name)(**arguments)
    results = reordered(record.unpacked(result), record.outputs, their_order)
    if record.libnd4j.dtypes_of and out is None:
        results = _unpromoted(record, results, arguments, backend)
    return [legacy_empty(z.dtype) for z in results] if is_empty and out is None else results


def output_shapes(
    op: str,
    input_shapes: Sequence[Sequence[int] | Array],
    *,
    t_args: Sequence[float] = (),
    i_args: Sequence[int] = (),
    b_args: Sequence[bool] = (),
    d_args: Sequence[DTypeLike] = (),
) -> list[tuple[int, ...] | None]:
    """The shapes that `execute` would give, or None for an output whose size depends on data.

    An input whose values decide the shapes, such as axes or paddings, is given as a NumPy array.

    >>> nf.output_shapes("moments", [(8, 28, 28, 3)], i_args=[0, 1, 2])
    [(3,), (3,)]
    """
    record = find(op)
    if record.libnd4j.repeats and len(input_shapes) > 1:
        return [output_shapes(op, [shape])[0] for shape in input_shapes]
    names = [name.rstrip("?*") for name in record.libnd4j.inputs.split()]
    inputs = [
        given
        if isinstance(given, np.ndarray)
        else _stand_in(record, names[min(k, len(names) - 1)], given)
        for k, given in enumerate(input_shapes)
    ]
    arguments = _bind(record, inputs, t_args, i_args, b_args, d_args)
    placeholder = _take_placeholder(record, inputs, arguments)
    call = record.resolve(arguments)
    shapes = [spec[0] for spec in call.outcome.outputs if spec]
    shapes = reordered(shapes, record.outputs, record.libnd4j.outputs.split())
    if placeholder is not None:
        shapes.append(placeholder.shape)
    return [None if FROM_DATA in shape else shape for shape in shapes]


def _stand_in(op: Op, name: str, shape: Sequence[int]) -> Array:
    """An array of `shape` that takes no memory, in a dtype that the op accepts for that input."""
    parameter = op.parameters.get(name)
    try:
        if parameter and parameter.kind.role == "static":
            raise TypeError("its values decide the shapes, so pass a NumPy array and not its shape")
        dtype = "int64" if parameter and parameter.kind.is_index else op.dtypes[0].numpy
        return np.broadcast_to(np.zeros((), dtype), tuple(map(read_int, shape)))
    except INPUT_ERRORS as error:
        raise prefixed(f"{op.name}: {name}", error) from None
