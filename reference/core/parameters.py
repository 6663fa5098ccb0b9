"""The kinds of parameter an op can have, told by their annotations.

*Data* (`Tensor`, `Sequence[Tensor]`, `Scalar`) may change from call to call without changing the
plan. Everything else is *static*: it decides shapes or code, and is read here into a canonical,
hashable form.
"""

import operator
import os
from collections.abc import Callable, Sequence
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

import numpy as np

from ndforge.reference.core.dtypes import DType, as_dtype, from_numpy
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.operand import Operand, as_array
from ndforge.reference.core.tensor import Tensor


class Kind(NamedTuple):
    read: Callable[[Any], Any]
    hint: str
    """What callers may pass, as the type stubs spell it."""
    role: Literal["tensor", "tensors", "scalar", "static"] = "static"
    is_index: bool = False
    is_bits: bool = False
    """Whether its bits count and not its values, so that no other dtype can stand in."""
    is_seed: bool = False


def read_number(value: Any) -> Any:
    """A Python number, from a number of any type or an array of one element."""
    if type(value) in (float, int, bool):
        return value
    array = as_array(value)
    if array.size != 1 or not (array.dtype.kind in "biuf" or array.dtype.name == "bfloat16"):
        got = f"shape {array.shape}" if array.size != 1 else repr(value)
        raise TypeError(f"expected one number, got {got}")
    return float(array.item()) if from_numpy(array.dtype).is_float else array.item()


def read_int(value: Any) -> int:
    if type(value) is not int:
        value = read_number(value)
        if type(value) is not int:
            raise TypeError(f"expected an integer, got {value!r}")
    return value


def read_ints(value: Any) -> tuple[int, ...]:
    """A flat tuple, from one integer or from a sequence or array of them."""
    if type(value) is int:
        return (value,)
    if not isinstance(value, tuple | list | range):
        value = as_array(value).ravel().tolist()
    return tuple(map(read_int, value))


def read_bool(value: Any) -> bool:
    if isinstance(value, Real | np.bool_) and value in (0, 1):
        return operator.truth(value)
    raise TypeError(f"expected True or False, got {value!r}")


def read_tensors(value: Any) -> list[Operand]:
    if not isinstance(value, tuple | list):
        raise TypeError(f"expected a list of arrays, got {type(value).__name__}")
    return [Operand(as_array(item)) for item in value]


Scalar: TypeAlias = Annotated[
    Any, Kind(lambda value: Operand(read_number(value)), "float", role="scalar")
]
"""One number that is data, such as a threshold. It is rounded to the dtype the op computes in."""


def read_seed(value: Any) -> Operand:
    seed = int.from_bytes(os.urandom(8)) if value is None else read_int(value)
    if not 0 <= seed < 2**64:
        raise ValueError(f"expected an integer from 0 to 2**64 - 1, got {seed}")
    return Operand(seed)


def _read_earlier_seed(value: Any) -> Operand:
    if value is None:
        raise TypeError("expected the seed that the forward op was given, got None")
    return read_seed(value)


_SEED = Kind(read_seed, "int | None", role="scalar", is_bits=True, is_seed=True)

Seed: TypeAlias = Annotated[Any, _SEED]
"""The key of a random op, which is data. For None, every call has a fresh one."""

EarlierSeed: TypeAlias = Annotated[Any, _SEED._replace(read=_read_earlier_seed, hint="int")]
"""The seed of a call whose random choices are to be made again."""

Indices: TypeAlias = Annotated[Tensor, Kind(Operand, "ArrayLike", role="tensor", is_index=True)]
"""A tensor of integers, whatever dtype the op computes in."""

Ints: TypeAlias = Annotated[tuple[int, ...], Kind(read_ints, "int | Sequence[int] | Array")]

Axes: TypeAlias = Ints | None
"""Any number of axes; None is all of them."""

_KINDS: dict[Any, Kind] = {
    Tensor: Kind(Operand, "ArrayLike", role="tensor"),
    Sequence[Tensor]: Kind(read_tensors, "Sequence[ArrayLike]", role="tensors"),
    bool: Kind(read_bool, "bool"),
    int: Kind(read_int, "int"),
    DType: Kind(as_dtype, "DTypeLike"),
}


def _one_of(choices: tuple[str, ...]) -> Kind:
    def read(value: Any) -> str:
        if isinstance(value, str) and value in choices:
            return value
        raise ValueError(
            f"expected one of {choices}, got {value!r}{suggestion(str(value), choices)}"
        )

    return Kind(read, f"Literal[{', '.join(map(repr, choices))}]")


def kind_of(annotation: Any) -> tuple[Kind, bool]:
    """A parameter's kind, and whether it may be None."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (present,) = (option for option in arguments if option is not NoneType)
        return kind_of(present)[0], True
    if origin is Annotated:
        return arguments[1], False
    if origin is Literal:
        return _one_of(arguments), False
    return _KINDS[annotation], False
