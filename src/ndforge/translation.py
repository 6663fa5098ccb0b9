"""Works out, for the runtime to remember, which named call a call to `execute` stands for.

The members of a call's lists are its *items*. The op's convention is tried on stand-ins for them.
If it only moves those about, the translation holds for any values of the same types and layouts.
If it looks at one, the runtime is told to put that item's value in its key.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from types import NotImplementedType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.convention import Arguments, Libnd4j, reordered
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op
from ndforge.registry import find

Lists = Sequence[Sequence[Any]]
"""inputs, t_args, i_args, b_args and d_args."""

_LARGEST_KEPT = 32  # elements of an array that is remembered by its values


class Translation(NamedTuple):
    """As templates/runtime/execute.c reads it."""

    function: Any
    constants: list[Any]
    sources: list[tuple[int, ...]]
    result_order: list[int]


class _Unseen:
    """An item that shows its shape and dtype, and fails whatever asks for its value."""

    def __init__(self, place: int, item: Any) -> None:
        self.place, self._is_array = place, type(item) is np.ndarray
        if self._is_array:
            self.shape, self.ndim, self.size = item.shape, item.ndim, item.size
            self.dtype = item.dtype

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a convention's `isinstance` takes the branch that it would for the array."""
        return np.ndarray if self._is_array else _Unseen

    def reshape(self, *shape: Any) -> "_Unseen":
        """Conventions often ask for the shape that an input already has."""
        if np.broadcast_to(0, self.shape).reshape(*shape).shape != self.shape:
            self._refuse()
        return self

    def ravel(self) -> "_Unseen":
        return self.reshape(-1)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("an item's value is needed")

    __array__ = __bool__ = __eq__ = __repr__ = _refuse


def translate(
    name: str, items: Sequence[Any], lengths: Sequence[int], seen: int, has_out: bool
) -> Translation | int | NotImplementedType | None:
    """A translation; or the items whose values it needs, as bits; or None to leave it to Python.

    Each of those holds for every call of this form. An invalid call gets NotImplemented.
    """
    lists = _in_lists(items, lengths)
    try:
        op = find(name)
        arguments = _bound(op.libnd4j, lists, -1)
        if _needs_more_than_a_call(op, arguments, len(lists[0]), has_out):
            return None
        op.in_order(arguments)
    except INPUT_ERRORS:
        return NotImplemented  # type: ignore[no-any-return]
    for needed in _ever_more(op, lists, seen):
        try:
            translation = _translation(op, arguments, lists, needed)
        except (*INPUT_ERRORS, AttributeError):
            continue
        return translation if needed == seen else needed
    return None


def _needs_more_than_a_call(op: Op, arguments: Arguments, inputs: int, has_out: bool) -> bool:
    convention = op.libnd4j
    if convention.placeholder_for or "placeholder" in arguments:
        return True
    if convention.repeats and inputs > 1:
        return True
    if has_out:
        return bool(convention.outputs or convention.out_sets_dtype)
    if not convention.dtypes_of:
        return False
    dtypes = [spec[1].numpy for spec in op.resolve(arguments).outcome.outputs if spec]
    results = reordered(dtypes, op.outputs, convention.outputs.split())
    likes = convention.inputs_that_set_dtypes(arguments)
    return any(dtype != like.dtype for dtype, like in zip(results, likes, strict=False))


def _bound(convention: Libnd4j, lists: Lists, seen: int) -> Arguments:
    items = (x if seen >> k & 1 else _Unseen(k, x) for k, x in enumerate(chain(*lists)))
    return convention.bind(*_in_lists(items, map(len, lists)))


def _in_lists(items: Iterable[Any], lengths: Iterable[int]) -> Lists:
    rest = iter(items)
    return [list(islice(rest, length)) for length in lengths]


def _ever_more(op: Op, lists: Lists, seen: int) -> Iterator[int]:
    """Sets of items to see: those already seen, then what is not data, then all the numbers too."""
    if not op.libnd4j.dtypes_of:  # whose check may depend on any static argument
        yield seen
    numbers = range(len(lists[0]), sum(map(len, lists)))
    data = set()
    for name, value in _bound(op.libnd4j._replace(adapt=None), lists, 0).items():
        for item in value if type(value) is tuple else [value]:
            if name in op.data:
                data.add(item.place)
            elif item.place not in numbers and item.size <= _LARGEST_KEPT:
                seen |= (item.dtype.kind != "f") << item.place
    yield seen | sum(1 << k for k in numbers if k not in data)
    yield seen | sum(1 << k for k in numbers)


def _translation(op: Op, arguments: Arguments, lists: Lists, seen: int) -> Translation:
    items = list(chain(*lists))
    constants, real = op.in_order(_bound(op.libnd4j, lists, seen)), op.in_order(arguments)
    sources: list[tuple[int, ...]] = []
    for k, value in enumerate(constants):
        if type(value) is _Unseen and _is_same(real[k], items[value.place]):
            sources.append((k, value.place))
        elif _is_run(value) and all(map(_is_same, real[k], items[value[0].place :])):
            sources.append((k, value[0].place, len(value)))
        else:
            constants[k] = _kept(value, real[k])
    theirs = op.libnd4j.outputs.split()
    order = reordered(range(len(theirs)), op.outputs, theirs)
    return Translation(function(op.name), constants, sources, order)


def _is_same(value: Any, item: Any) -> bool:
    if type(value) is type(item) is np.ndarray:
        return value.__array_interface__ == item.__array_interface__
    return value is item


def _is_run(value: Any) -> bool:
    """Whether it is a list of stand-ins for items that follow one another."""
    if type(value) not in (tuple, list) or set(map(type, value)) != {_Unseen}:
        return False
    return all(x.place == k for k, x in enumerate(value, value[0].place))


def _kept(value: Any, real: Any) -> Any:
    """A copy to remember, of a value that the stand-ins made no difference to."""
    if type(value) in (tuple, list) and type(real) is type(value):
        return type(value)([_kept(*pair) for pair in zip(value, real, strict=True)])
    if issubclass(type(value), np.ndarray):
        if value.size <= _LARGEST_KEPT and np.array_equal(value, real):
            return np.copy(value)
    elif repr(value) == repr(real):
        return value
    raise ValueError("it cannot be remembered")
