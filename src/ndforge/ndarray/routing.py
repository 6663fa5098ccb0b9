"""Which of NDArray's calls run on kernels, and which are left to NumPy.

A call gets a kernel only where the result is the one that NumPy defines. Whatever is wrong with
any other call is for NumPy to say, in its own words and with its own exception classes.
"""

import operator
from inspect import Parameter, Signature
from typing import Any, NoReturn

import numpy as np

from ndforge import backends
from ndforge.codegen.native.runtime import Method
from ndforge.codegen.plan.recipe import recipe_of
from ndforge.functions import function
from ndforge.outputs import checked_out
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand
from ndforge.registry import find

_NUMBERS = (bool, int, float)
_BACKEND = "(backend)"  # the runtime needs this parameter, and NumPy's methods have none
_ROLES = {"x": "t", "y": "t", "ddof": "s", "out": "o", _BACKEND: "b"}
_DEFAULTS = {"x": ..., "y": ..., "keepdims": False, "ddof": 0}


def _require(condition: object) -> None:
    if not condition:
        raise NotImplementedError


class Route:
    """The handler of one method. It declines a call by raising NotImplementedError."""

    owner: type[Array]
    """NDArray, once that class exists."""

    def __init__(
        self, name: str, op: str, positional: list[str], keywords: list[str], form: str = ""
    ) -> None:
        self.name, self.op, self.form = name, op, form
        self.positional, self.names = len(positional), (*positional, *keywords)
        self.method = self._make_method()

    def _make_method(self) -> Any:
        names = (*self.names, _BACKEND)
        made = Method(
            self,
            names,
            tuple(map(_DEFAULTS.get, names)),
            "".join(_ROLES.get(name, "k") for name in names),
            self.positional,
            False,
            backends.current,
            DType,
        )
        made.form, made.op = ord(self.form or " "), self.op
        made.__name__, made.__qualname__ = self.name, f"NDArray.{self.name}"
        made.__module__ = "ndforge.ndarray"
        made.__doc__ = f"NumPy's `{self.name}`, on the kernels of `nf.{self.op}`."
        made.__signature__ = Signature(list(map(self._parameter, self.names)))
        return made

    def _parameter(self, name: str) -> Parameter:
        by_position = self.names.index(name) < self.positional
        kind = Parameter.POSITIONAL_OR_KEYWORD if by_position else Parameter.KEYWORD_ONLY
        default = _DEFAULTS.get(name)
        return Parameter(name, kind, default=Parameter.empty if default is ... else default)

    def named(self, args: tuple[Any, ...], kwargs: Arguments) -> Arguments:
        """The value of every parameter, from the call as it was written."""
        _require(len(args) <= self.positional and set(kwargs) <= set(self.names[len(args) :]))
        defaults = {name: _DEFAULTS.get(name) for name in self.names}
        return defaults | dict(zip(self.names, args, strict=False)) | kwargs

    def resolve(self, given: Arguments, out: Array | None) -> Call:
        """The op's call, after changing `given` so that it means what NumPy means."""
        raise NotImplementedError

    def by_numpy(self, *args: Any, **kwargs: Any) -> Any:
        return getattr(np.ndarray, self.name)(*args, **kwargs)

    def _accept(self, given: Arguments) -> tuple[Call, list[Array] | None]:
        out, arrays = given.pop("out"), (np.ndarray, self.owner)
        _require(out is None or type(out) in arrays)
        for name in given.keys() & {"x", "y"}:
            _require(type(given[name]) in (*arrays, *_NUMBERS))
        if "y" in given:
            given[find(self.op).tensors[1]] = given.pop("y")  # a shift calls it `count`
        try:
            call = self.resolve(given, out)
            return call, None if out is None else checked_out(self.op, out, call.outcome.outputs)
        except INPUT_ERRORS:
            raise NotImplementedError from None

    def plan(self, *values: Any) -> tuple[Any, ...]:
        """For a call that the table of plans lacks."""
        accepted = self._accept(dict(zip(self.names, values, strict=False)))
        return recipe_of(self.op).plan(*accepted)

    def detour(self, *values: Any) -> NoReturn:
        raise NotImplementedError

    refuse = detour

    def elsewhere(self, *args: Any, **kwargs: Any) -> Any:
        """For overlaps and the reference backend, and for all that kernels do not do."""
        if all(map(self._may_suit, args)) and (accepted := self._accept_as_written(args, kwargs)):
            given, out = accepted
            result = function(self.op)(**given, out=out)
            if out is not None:
                return out
            return result.view(self.owner) if result.ndim else result[()]
        return self.by_numpy(*args, **kwargs)

    def _may_suit(self, value: Any) -> bool:
        """Spares the commonest of NumPy's calls the cost of being resolved and declined."""
        if isinstance(value, np.ndarray):
            return value.dtype.kind in "biufV"  # bfloat16 is of kind V
        return type(value) is not complex

    def _accept_as_written(
        self, args: tuple[Any, ...], kwargs: Arguments
    ) -> tuple[Arguments, Array | None] | None:
        try:
            given = self.named(args, kwargs)
            out = given["out"]
            self._accept(given)[0].check_values()
        except (NotImplementedError, *INPUT_ERRORS):
            return None
        return given, out


class Operator(Route):
    """`form` is "" for `a + b`, "r" for its reflection and "i" for `a += b`."""

    def __init__(self, stem: str, op: str, ufunc: np.ufunc, form: str = "") -> None:
        self.ufunc = ufunc
        super().__init__(f"__{form}{stem}__", op, ["x", "y"][: ufunc.nin], ["out"], form)

    def named(self, args: tuple[Any, ...], kwargs: Arguments) -> Arguments:
        given = super().named(args[::-1] if self.form == "r" else args, kwargs)
        return given | {"out": args[0]} if self.form == "i" else given

    def elsewhere(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 2 and _is_plain_data(args[1]):
            return self.method(args[0], np.asarray(args[1]), **kwargs)
        return super().elsewhere(*args, **kwargs)

    def resolve(self, given: Arguments, out: Array | None) -> Call:
        operands = list(map(Operand, given.values()))
        loop = self.numpy_loop(given, out)
        dtype = from_numpy(loop[-1])
        _require(len(set(loop)) == 1 and all(x.fits(dtype) for x in operands if x.is_literal))
        if self.ufunc.nin == 2:
            given["dtype"] = dtype.numpy
        call = find(self.op).resolve(given.copy())
        _require(call.outcome.dtype is dtype)
        return call

    def numpy_loop(self, given: Arguments, out: Array | None) -> tuple[np.dtype[Any], ...]:
        """The dtypes that NumPy would convert the operands to, and that of its result."""
        kinds = [type(x) if type(x) in (int, float) else np.result_type(x) for x in given.values()]
        return self.ufunc.resolve_dtypes((*kinds, None if out is None else out.dtype))

    def by_numpy(self, *args: Any, **kwargs: Any) -> Any:
        if self.ufunc.nin == 1:
            return self.ufunc(*args, out=args[0] if self.form == "i" else None)
        if not self.form and len(args) == 2 and self._yields_to(*args):
            return getattr(operator, self.name)(args[0].view(np.ndarray), args[1])
        return super().by_numpy(*args, **kwargs)

    def _yields_to(self, array: Array, other: object) -> bool:
        """Python lets a subclass such as np.matrix answer first only beside a plain array."""
        is_subclass = isinstance(other, np.ndarray) and type(other) not in (np.ndarray, self.owner)
        return is_subclass and type(array) is self.owner


class Comparison(Operator):
    """Python reflects one by calling its opposite."""

    def resolve(self, given: Arguments, out: Array | None) -> Call:
        call = find(self.op).resolve(given.copy())
        seen_as = [call.dtype_of(name).numpy for name in given]
        _require(seen_as == list(self.numpy_loop(given, out)[:2]))
        return call


class MatrixProduct(Operator):
    def resolve(self, given: Arguments, out: Array | None) -> Call:
        call = find(self.op).resolve(given.copy())
        _require(call.outcome.dtype.numpy == self.numpy_loop(given, out)[-1])
        return call


def _is_plain_data(value: object) -> bool:
    return type(value) in (list, tuple) or isinstance(value, np.number | np.bool_)


class Reduction(Route):
    def resolve(self, given: Arguments, out: Array | None) -> Call:
        x, axis, dtype = given["x"], given["axis"], given.get("dtype")
        axes = axis if type(axis) is tuple and self.name != "argmax" else (axis,)
        _require(axis is None or all(type(a) is int or isinstance(a, np.integer) for a in axes))
        _require(type(given["keepdims"]) is bool and np.size(x))  # NumPy warns of empty means
        _require(dtype is None or np.can_cast(x.dtype, dtype, "same_kind"))
        call = find(self.op).resolve(given.copy())
        (spec,) = filter(None, call.outcome.outputs)
        _require(out is None or out.dtype == spec[1].numpy)  # NumPy adds up in the dtype of `out`
        return call


def operators(stem: str, op: str, ufunc: np.ufunc) -> tuple[Any, Any, Any]:
    """An operator, its reflection and its in-place form."""
    plain, reflected, in_place = (Operator(stem, op, ufunc, f).method for f in ("", "r", "i"))
    return plain, reflected, in_place


def reduction(name: str, op: str, positional: str, keywords: str = "") -> Any:
    return Reduction(name, op, ["x", *positional.split()], keywords.split()).method
