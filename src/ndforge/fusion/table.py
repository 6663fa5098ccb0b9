"""NumPy's functions as ndforge's ops. A row is an op's name, or a formula over other rows."""

import inspect
import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NoReturn, TypeAlias

import numpy as np

from ndforge.functions import function
from ndforge.fusion.numbers import revealed
from ndforge.reference.core.rules import settle_axes, settle_axis

Row: TypeAlias = str | Callable[..., Any]

ADVICE = {
    "np.dot": "write (a * b).sum(axis=-1) for products of rows, or multiply outside",
    "np.outer": "write a[:, None] * b",
    "np.stack": "return the parts as a tuple",
    "np.diff": "write x[1:] - x[:-1]",
    "np.average": "write (x * weights).sum() / weights.sum()",
}
ADVICE |= dict.fromkeys(("np.matmul", "np.einsum", "np.inner", "np.vecdot"), ADVICE["np.dot"])
ADVICE["np.concatenate"] = ADVICE["np.stack"]


def refuse(what: str) -> NoReturn:
    advice = "call it outside the fused function, and pass its result as an argument"
    advice = "write np.where(condition, result, other)" if "where=" in what else advice
    raise TypeError(f"{what} cannot be fused; {ADVICE.get(what, advice)}")


_signature = cache(inspect.signature)


def require_known_options(name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
    signature = _signature(FUNCTIONS[name])
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        known = ", ".join(signature.parameters)
        raise TypeError(f"np.{name} {error}; when fused it takes {known}") from None


def call(row: Row, *operands: Any, **arguments: Any) -> Any:
    return (function(row) if isinstance(row, str) else row)(*operands, **arguments)


def _same(x: Any) -> Any:
    return x


def _bools(row: Row, otherwise: Row) -> dict[str, Row]:
    return {"b": row, "other": otherwise}


def _logarithm(base: int) -> Callable[[Any], Any]:
    def logarithm(x: Any) -> Any:
        z = np.log(x) / math.log(base)
        whole = np.rint(z)  # a power of the base gives exactly that
        is_whole = abs(z - whole) <= abs(whole) * (2.0**-52 if x.itemsize == 8 else 2.0**-23)
        return np.where(is_whole, whole, z)

    return logarithm


def _hypot(x: Any, y: Any) -> Any:
    x, y = abs(x), abs(y)
    large, small = np.maximum(x, y), np.minimum(x, y)
    ratio = np.where(small == large, 1, small / large)
    is_infinite = np.equal(x, math.inf) | np.equal(y, math.inf)
    return np.where(is_infinite, math.inf, large * np.sqrt(ratio * ratio + 1))


def _logaddexp(x: Any, y: Any) -> Any:
    return np.maximum(x, y) + np.log1p(np.exp(np.where(x == y, 0, -abs(x - y))))


_SAME_NAMES = """add subtract multiply divide fmod reciprocal square sqrt sign maximum minimum
    floor ceil rint less less_equal greater greater_equal isnan isinf isfinite
    exp expm1 log log1p sin cos tan sinh cosh tanh erf erfc"""

UFUNCS: dict[str, Row | dict[str, Row]] = {
    **{name: name for name in _SAME_NAMES.split()},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "arctan2": "tf_atan2",
    "power": "pow",
    "float_power": "pow",
    "floor_divide": "floordiv",
    "remainder": "floormod",
    "negative": "neg",
    "positive": _same,
    "conjugate": _same,
    "absolute": _bools(_same, "abs"),
    "fabs": "abs",
    "trunc": lambda x: np.where(x < 0, np.ceil(x), np.floor(x)),
    "equal": "equals",
    "not_equal": "not_equals",
    "logical_and": "boolean_and",
    "logical_or": "boolean_or",
    "logical_xor": "boolean_xor",
    "logical_not": "boolean_not",
    "bitwise_and": _bools("boolean_and", "bitwise_and"),
    "bitwise_or": _bools("boolean_or", "bitwise_or"),
    "bitwise_xor": _bools("boolean_xor", "bitwise_xor"),
    "invert": _bools("boolean_not", "toggle_bits"),
    "left_shift": "shift_bits",
    "right_shift": "rshift_bits",
    **dict.fromkeys(("deg2rad", "radians"), lambda x: x * 0.017453292519943295),
    **dict.fromkeys(("rad2deg", "degrees"), lambda x: x * 57.29577951308232),
    "fmax": lambda x, y: np.where((x >= y) | (y != y), x, y),
    "fmin": lambda x, y: np.where((x <= y) | (y != y), x, y),
    "exp2": lambda x: 2.0**x,
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "hypot": _hypot,
    "heaviside": lambda x, y: np.where(x == 0, y, np.maximum(np.sign(x), 0)),
    "logaddexp": _logaddexp,
    # SciPy's
    "expit": "sigmoid",
    "log_expit": "log_sigmoid",
    "gammaln": "lgamma",
    "psi": "digamma",
    "gammainc": "igamma",
    "gammaincc": "igammac",
    "betainc": "betainc",
    "ndtr": lambda x: 0.5 * call("erfc", x * -0.7071067811865476),
    "xlogy": lambda x, y: np.where((x == 0) & (y == y), 0, x * np.log(y)),
}
"""By the ufunc's name. A dictionary chooses by the kind of dtype."""

REDUCTIONS = {
    "np.add": "sum",
    "np.multiply": "prod",
    "np.maximum": "max",
    "np.minimum": "min",
    "np.logical_and": "all",
    "np.logical_or": "any",
}
"""What `ufunc.reduce` is."""


def _reduction(name: str, op: str, parameters: str) -> Callable[..., Any]:
    names = parameters.split()

    def reduction(a: Any, *args: Any, **kwargs: Any) -> Any:
        given = dict(zip(names, args, strict=False)) | kwargs
        if not a.ndim and given.get("axis") in (0, -1) and name not in ("mean", "var", "std"):
            given["axis"] = None  # as NumPy allows
        if "correction" in given:
            given["ddof"] = given.pop("correction")
        for option in [*given.keys() - names, *["initial"] * (len(args) > len(names))]:
            refuse(f"np.{name}(..., {option}=)")
        return call(op, a, **given)

    return reduction


def _where(condition: Any, *choices: Any) -> Any:
    if len(choices) != 2:
        raise TypeError("np.where(condition) cannot be fused; write np.where(condition, a, b)")
    return call("select", condition, *choices)


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    if getattr(a, "dtype", np.dtype(float)).kind in "iu":  # a limit beyond the dtype's is none
        low = None if isinstance(low, int) and low < np.iinfo(a.dtype).min else low
        high = None if isinstance(high, int) and high > np.iinfo(a.dtype).max else high
    return +a if low is None and high is None else call("clipbyvalue", a, low, high)


def _round(a: Any, decimals: int = 0) -> Any:
    if a.dtype.kind in "iub":
        return +a if decimals >= 0 else np.rint(a / 10.0**-decimals).astype(a.dtype) * 10**-decimals
    if decimals < 0:
        return np.rint(a / 10.0**-decimals) * 10.0**-decimals
    return np.rint(a * 10.0**decimals) / 10.0**decimals if decimals else np.rint(a)


def _nan_to_num(
    x: Any, copy: bool = True, nan: Any = 0.0, posinf: Any = None, neginf: Any = None
) -> Any:
    if x.dtype.kind != "f":
        return +x if copy else x
    most = float(np.finfo(x.dtype).max)
    z = np.where(x == math.inf, most if posinf is None else posinf, np.where(x == x, x, nan))
    z = np.where(x == -math.inf, -most if neginf is None else neginf, z).astype(x.dtype)
    return z if copy else x.assign(z)


def _nanmean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    if a.dtype.kind != "f":
        return a.mean(axis, keepdims=keepdims)
    counts = np.count_nonzero(a == a, axis, keepdims=keepdims)
    return (np.nansum(a, axis, keepdims=keepdims) / counts).astype(a.dtype)


def _isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    b = b * 1.0
    is_close = (abs(a - b) <= atol + rtol * abs(b)) & (abs(b) < math.inf) | (a == b)
    return is_close | (a != a) & (b != b) if equal_nan else is_close


def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    ops = {None: "reduce_norm2", 2: "reduce_norm2", 1: "reduce_norm1", math.inf: "reduce_norm_max"}
    is_of_vectors = x.ndim == 1 if axis is None else np.ndim(revealed(axis)) == 0
    if ord not in ops or not (ord is None or is_of_vectors):
        refuse(f"np.linalg.norm(..., ord={ord})")
    return call(ops[ord], x if x.dtype.kind in "fV" else x.astype(float), axis, keepdims=keepdims)


def _full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return a.filled_with(fill_value).astype(a.dtype if dtype is None else dtype)


def _expand_dims(a: Any, axis: Any) -> Any:
    axes = tuple(np.ravel(revealed(axis)).tolist())
    added = settle_axes(axes, a.ndim + len(axes))
    return a[tuple(None if k in added else slice(None) for k in range(a.ndim + len(axes)))]


def _squeeze(a: Any, axis: Any = None) -> Any:
    np.broadcast_to(0, a.spec.shape).squeeze(axis := revealed(axis))  # NumPy's own checks
    ones = [k for k, n in enumerate(a.spec.shape) if n == 1]
    dropped = ones if axis is None else settle_axes(tuple(np.ravel(axis).tolist()), a.ndim)
    return a[tuple(0 if k in dropped else slice(None) for k in range(a.ndim))]


def _swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    first, second = (settle_axis(axis, a.ndim) for axis in revealed((axis1, axis2)))
    return a.transpose([{first: second, second: first}.get(k, k) for k in range(a.ndim)])


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: _reduction(name, op, f"axis {parameters} keepdims")
        for names, op, parameters in [
            ("sum", "reduce_sum", "dtype out"),
            ("prod", "reduce_prod", "dtype out"),
            ("mean", "reduce_mean", "dtype out"),
            ("var", "reduce_variance", "dtype out ddof"),
            ("std", "reduce_stdev", "dtype out ddof"),
            ("max amax", "reduce_max", "out"),
            ("min amin", "reduce_min", "out"),
            ("argmax", "argmax", "out"),
            ("argmin", "argmin", "out"),
            ("all", "reduce_all", "out"),
            ("any", "reduce_any", "out"),
            ("count_nonzero", "count_nonzero", ""),
        ]
        for name in names.split()
    },
    "ptp": lambda a, axis=None, *, keepdims=False: (
        a.max(axis, keepdims=keepdims) - a.min(axis, keepdims=keepdims)
    ),
    "nansum": lambda a, *args, **kwargs: np.where(a == a, a, 0).sum(*args, **kwargs),
    "nanmean": _nanmean,
    "isclose": _isclose,
    "linalg.norm": _norm,
    "where": _where,
    "clip": _clip,
    "round": _round,
    "around": _round,
    "nan_to_num": _nan_to_num,
    "full_like": _full_like,
    "zeros_like": lambda a, dtype=None: _full_like(a, a.dtype.type(0), dtype),
    "ones_like": lambda a, dtype=None: _full_like(a, a.dtype.type(1), dtype),
    "broadcast_to": lambda array, shape: array.stretched(shape),
    "astype": lambda x, dtype, copy=True: x.astype(dtype, copy=copy),
    "copy": lambda a: a.copy(),
    "shape": lambda a: a.shape,
    "ndim": lambda a: a.ndim,
    "size": lambda a, axis=None: a.size if axis is None else a.shape[axis],
    "result_type": lambda *all: np.result_type(*(getattr(x, "dtype", revealed(x)) for x in all)),
    "transpose": lambda a, axes=None: a.transpose(axes),
    "reshape": lambda a, shape: a.reshape(shape),
    "expand_dims": _expand_dims,
    "squeeze": _squeeze,
    "swapaxes": _swapaxes,
}
"""By their names under `np`."""

METHODS = frozenset(FUNCTIONS) & frozenset(dir(np.ndarray))
