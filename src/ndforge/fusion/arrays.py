"""What a fused function gets in place of an array: it notes the ops that are applied to it."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np

from ndforge.codegen.fusion.graph import Applied, Input, Result, Window, broadcasting
from ndforge.fusion import indexing, table
from ndforge.fusion.numbers import UFUNCS, TracedNumber, revealed, unless_finished
from ndforge.fusion.tracer import Blank, Plain, Tracer, operation
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import BOOL, DType, as_dtype, can_cast, from_numpy
from ndforge.reference.core.op import REQUIRED, Op
from ndforge.reference.core.operand import Shape, as_array
from ndforge.reference.core.parameters import read_number
from ndforge.registry import find

_LITERALS = (bool, int, float)


def _refusal(what: str, advice: str) -> Callable[..., NoReturn]:
    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"{what} cannot be fused; {advice}")

    return refuse


class TracedArray:
    """`is_shared` if its elements are also an argument's or another array's."""

    is_argument = False

    def __init__(
        self, tracer: Tracer, node: int, shape: Shape, dtype: DType, is_shared: bool = False
    ) -> None:
        self.tracer, self.node, self.is_shared = tracer, node, is_shared
        self.spec = Blank(shape, dtype)
        self.dtype, self.ndim, self.itemsize = dtype.numpy, len(shape), dtype.size

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`."""
        return np.ndarray

    @property
    def shape(self) -> Shape:
        self.tracer.has_shown_sizes = True
        return self.spec.shape

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<traced {self.dtype} array of shape {self.shape}>"

    # What reaches it from NumPy and from ndforge's ops

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(self.tracer, ufunc, method, inputs, options)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        name = f"{function.__module__}.{function.__name__}".removeprefix("numpy.")
        if name not in table.FUNCTIONS:
            table.refuse(f"np.{name}")
        return _apply_function(name, *args, **kwargs)

    def __ndforge_op__(self, op: Op, given: Arguments) -> Any:
        return apply_op(self.tracer, op, given)

    def __getattr__(self, name: str) -> Any:
        if name in table.METHODS:
            return partial(_apply_function, name, self)
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"an array has no attribute {name!r}")
        table.refuse(f"an array's .{name}")

    def astype(self, dtype: Any, *, copy: bool = True) -> "TracedArray":
        dtype = as_dtype(dtype)
        if dtype is self.spec.dtype:
            return self.copy() if copy else self
        converted: TracedArray = apply_op(self.tracer, find("cast"), {"x": self, "dtype": dtype})
        return converted

    def copy(self) -> "TracedArray":
        return TracedArray(self.tracer, self.node, *self.spec)

    __copy__ = __pos__ = copy

    def __deepcopy__(self, memo: Any) -> "TracedArray":
        return self.copy()

    def __neg__(self) -> Any:
        return np.negative(self)

    def __abs__(self) -> Any:
        return np.absolute(self)

    def __invert__(self) -> Any:
        return np.invert(self)

    def __divmod__(self, other: Any) -> Any:
        return np.floor_divide(self, other), np.remainder(self, other)

    def __rdivmod__(self, other: Any) -> Any:
        return np.floor_divide(other, self), np.remainder(other, self)

    def assign(self, result: "TracedArray") -> "TracedArray":
        """For `+=` and `out=`."""
        if self.is_shared:
            raise TypeError(
                "changing an argument or a view in place cannot be fused; "
                "write x = x + y, return it, and call the function with out="
            )
        if not can_cast(result.spec.dtype, self.spec.dtype):
            raise TypeError(f"cannot store {result.dtype} in place in an array of {self.dtype}")
        if result.spec.shape != self.spec.shape:
            got = result.spec.shape
            raise ValueError(f"cannot store shape {got} in place in shape {self.spec.shape}")
        self.node = result.astype(self.dtype).node
        return self

    # Views

    def _view(self, viewed: indexing.Viewed) -> "TracedArray":
        self.is_shared = True
        node = self.tracer.add(Window(self.node, *viewed))
        return TracedArray(self.tracer, node, viewed[1], self.spec.dtype, is_shared=True)

    def __getitem__(self, index: Any) -> "TracedArray":
        index = index if type(index) is list else revealed(index)
        viewed = indexing.indexed(self.spec.shape, index)
        parts = index if type(index) is tuple else [index]
        self.tracer.has_used_sizes |= any(part not in (None, ..., slice(None)) for part in parts)
        return self._view(viewed)

    def __iter__(self) -> Iterator["TracedArray"]:
        return (self[k] for k in range(len(self)))

    def transpose(self, *axes: Any) -> "TracedArray":
        axes = revealed(axes[0] if len(axes) == 1 and not isinstance(axes[0], int) else axes)
        return self._view(indexing.transposed(self.spec.shape, axes or None))

    @property
    def T(self) -> "TracedArray":
        return self.transpose()

    def reshape(self, *shape: Any) -> "TracedArray":
        self.tracer.has_used_sizes = True
        wanted = revealed(shape[0] if len(shape) == 1 else shape)
        return self._view(indexing.reshaped(self.spec.shape, wanted))

    def stretched(self, shape: Any) -> "TracedArray":
        self.tracer.has_used_sizes = True
        shape = np.broadcast_to(self.spec.stand_in(), revealed(shape)).shape
        return self._view((broadcasting(self.spec.shape, shape), shape))

    def filled_with(self, value: Any) -> "TracedArray":
        return traced(self.tracer, value).copy().stretched(self.spec.shape)

    __bool__ = _refusal(
        "a Python `if`, `and`, `or`, `not`, `min` or `max` on an array",
        "write np.where(condition, a, b), the operators & | ~, or np.minimum and np.maximum",
    )
    __float__ = __int__ = __index__ = __complex__ = __round__ = item = _refusal(
        "taking a Python number from an array",
        "write np.sqrt(x) for math.sqrt(x), x.astype(float) for float(x), and pass an axis or "
        "a count as a Python int",
    )
    __array__ = _refusal(
        "making a NumPy array from a traced one",
        "leave out np.asarray and np.array, write x.astype(dtype) to convert, and return "
        "several results as a tuple",
    )
    __setitem__ = _refusal("assigning to elements", "write x = np.where(mask, value, x)")
    __matmul__ = __rmatmul__ = _refusal("a matrix product", table.ADVICE["np.dot"])
    __hash__ = None  # type: ignore[assignment]


def _operators(name: str, ufunc: np.ufunc) -> dict[str, Callable[[TracedArray, Any], Any]]:
    def plain(self: TracedArray, other: Any) -> Any:
        if name == "pow" and self.spec.dtype is BOOL and isinstance(other, int) and other == 2:
            return np.square(self)  # as NumPy's operator does, which gives another dtype
        return apply_ufunc(self.tracer, ufunc, "__call__", (self, other), {})

    def reflected(self: TracedArray, other: Any) -> Any:
        return apply_ufunc(self.tracer, ufunc, "__call__", (other, self), {})

    def in_place(self: TracedArray, other: Any) -> Any:
        # A result with no axes is a NumPy scalar when unfused, which is replaced and not changed.
        result = plain(self, other)
        return self.assign(result) if self.ndim or self.is_argument else result

    forms = {f"__{name}__": plain, f"__r{name}__": reflected, f"__i{name}__": in_place}
    return {method: form for method, form in forms.items() if hasattr(np.ndarray, method)}


for _name, _ufunc in UFUNCS.items():
    for _method, _function in _operators(_name, _ufunc).items():
        setattr(TracedArray, _method, _function)


def traced(tracer: Tracer, value: Any) -> TracedArray:
    """Any data as a traced array, with the dtype that NumPy would give it."""
    if type(value) is TracedArray:
        if value.tracer is not tracer:
            raise TypeError("a traced array was kept from another call; return it instead")
        return value
    value = unless_finished(value)
    array = as_array(value.value if type(value) is TracedNumber else value)
    form = Blank(array.shape, from_numpy(array.dtype))
    if type(value) is TracedNumber and value.slot is not None and isinstance(value, np.generic):
        node = tracer.add(Input(value.slot, *form, True))
    elif type(value) is TracedNumber:
        node = tracer.hidden((value.order, form), value, form, True)
    else:
        node = tracer.array(array, is_number=not isinstance(value, np.ndarray) and not array.ndim)
    return TracedArray(tracer, node, *form)


def _operand(tracer: Tracer, value: Any, is_scalar: bool = False) -> Any:
    """A traced array, or a number with no dtype yet."""
    value = unless_finished(value)
    if type(value.value if type(value) is TracedNumber else value) in _LITERALS:
        return value
    if is_scalar and type(value) not in (TracedArray, TracedNumber):
        return read_number(value)
    return traced(tracer, value)


def _form(operand: Any) -> Blank | Plain:
    if type(operand) is TracedArray:
        return operand.spec
    value = operand.value if type(operand) is TracedNumber else operand
    return Plain(type(value), 1.0 if type(value) is float else value)  # no rule reads a float


def _setting(name: str, value: Any) -> Plain:
    if type(value) is TracedArray:
        raise TypeError(f"{name} is an array, but decides the loops; pass it as a Python value")
    value = revealed(value.tolist() if type(value) is np.ndarray else value)
    return Plain(type(value), value)


def apply_op(tracer: Tracer, op: Op, given: Arguments) -> Any:
    forms: list[tuple[str, Any]] = []
    operands: list[tuple[str, Any]] = []
    for name in given.keys() - op.parameters.keys() - {"out", "backend"}:
        op.resolve({name: None})  # for its error
    for name, parameter in op.parameters.items():
        value, role = given.get(name, parameter.default), parameter.kind.role
        if value is REQUIRED:
            continue
        if value is None or role == "static":
            forms.append((name, _setting(name, value)))
        elif role == "tensors":
            members = [traced(tracer, member) for member in value]
            operands += [(name, member) for member in members]
            forms.append((name, tuple(map(_form, members))))
        else:
            operands.append((name, _operand(tracer, value, role == "scalar")))
            forms.append((name, _form(operands[-1][1])))
    applied = operation(op.name, tuple(forms))

    def node(name: str, operand: Any, dtype: DType) -> int:
        if type(operand) is TracedArray:
            return operand.node
        if type(operand) is not TracedNumber:
            is_default = operand is op.parameters[name].default
            return tracer.number(operand, dtype, is_default, is_exponent=op.name == "pow")
        if operand.slot is None:
            return tracer.hidden((operand.order, dtype, 0, 0), operand, Blank((), dtype), True)
        return tracer.argument(operand.slot, operand, dtype)

    nodes = [node(*pair, view.dtype) for pair, view in zip(operands, applied.inputs, strict=True)]
    whole = tracer.add(Applied(applied, tuple(nodes)))
    results = [
        TracedArray(tracer, tracer.add(Result(whole, k)) if k else whole, view.shape, view.dtype)
        for k, view in enumerate(applied.outputs)
    ]
    results = _assigned(given.get("out"), results)
    return op.packed(results)


def _assigned(out: Any, results: list[TracedArray]) -> list[TracedArray]:
    if out is None:
        return results
    targets = out if type(out) in (tuple, list) else [out]
    if any(type(target) is not TracedArray for target in targets):
        raise TypeError(
            "writing to a NumPy array, by out= or +=, cannot be fused; "
            "write z = z + x, return it, and call the function with out="
        )
    return [target.assign(result) for target, result in zip(targets, results, strict=True)]


def _apply_function(name: str, /, *args: Any, out: Any = None, **kwargs: Any) -> Any:
    table.require_known_options(name, args, kwargs)
    return _assigned(out, [table.FUNCTIONS[name](*args, **kwargs)])[0]


def apply_ufunc(
    tracer: Tracer, ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: Arguments
) -> Any:
    """NumPy chooses the dtypes, and the table the ops."""
    name, options = ufunc.__name__, dict(options)
    label = f"np.{name}" if getattr(np, name, None) is ufunc else name
    if method == "reduce" and label in table.REDUCTIONS:
        return table.FUNCTIONS[table.REDUCTIONS[label]](*inputs, **{"axis": 0} | options)
    is_scipys = getattr(sys.modules.get("scipy.special"), name, None) is ufunc
    if method != "__call__" or name not in table.UFUNCS or not (label != name or is_scipys):
        table.refuse(label if method == "__call__" else f"{label}.{method}")
    out, dtype = options.pop("out", None), options.pop("dtype", None)
    for option in options:
        table.refuse(f"{label}(..., {option}=)")

    operands = [traced(tracer, x) if isinstance(x, bool) else _operand(tracer, x) for x in inputs]
    if not any(type(x) is TracedArray for x in operands):
        operands[0] = traced(tracer, operands[0])
    kinds: list[Any] = [x.dtype if type(x) is TracedArray else _form(x)[0] for x in operands]
    signature = (*[None] * ufunc.nin, None if dtype is None else np.dtype(dtype))
    *taken, given = ufunc.resolve_dtypes((*kinds, None), signature=signature)
    if given.kind != "b":  # comparisons are exact between any dtypes
        pairs = zip(operands, taken, strict=True)
        operands = [x.astype(own, copy=False) if type(x) is TracedArray else x for x, own in pairs]
    row = table.UFUNCS[name]
    if isinstance(row, dict):
        row = row.get(taken[0].kind, row["other"])
    result = table.call(row, *operands).astype(given, copy=False)
    return _assigned(out, [result.copy()])[0]
