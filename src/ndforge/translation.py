"""Works out, for the runtime to remember, which named call a call to `execute` stands for.

The members of a call's lists are its *items*. The op's convention is tried on stand-ins for them.
If it only moves and reshapes those, the translation holds for any of the same types and layouts.
If it looks at one, the runtime is told to put that item's value in its key.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from types import NotImplementedType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ndforge.functions import function
from ndforge.reference.core.convention import Arguments, Libnd4j, reordered
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.parameters import read_number
from ndforge.registry import find

Lists = Sequence[Sequence[Any]]
"""inputs, t_args, i_args, b_args and d_args."""

_LARGEST_KEPT = 32  # elements of an array that is remembered by its values


class Source(NamedTuple):
    """A parameter that gets an item, perhaps in a new shape, or a tuple of neighbouring items."""

    parameter: int
    first: int
    length: int | None = None
    shape: Shape | None = None

    def value_from(self, items: Sequence[Any]) -> Any:
        if self.length is not None:
            return tuple(items[self.first : self.first + self.length])
        return items[self.first] if self.shape is None else items[self.first].reshape(self.shape)


class Translation(NamedTuple):
    """As templates/runtime/execute.c reads it."""

    function: Any
    constants: list[Any]
    sources: list[Source]
    result_order: list[int]
    result_dtypes: list[Any]
    cast: Callable[..., Any]
    make_placeholder: Callable[[], Any] | None


class _Unseen:
    """An item that shows its shape and dtype, and fails whatever asks for its value."""

    def __init__(self, place: int, item: Any, new_shape: Shape | None = None) -> None:
        self.place, self.new_shape, self._is_array = place, new_shape, type(item) is np.ndarray
        if self._is_array:
            self.shape, self.ndim, self.size = item.shape, item.ndim, item.size
            self.dtype = item.dtype

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a convention's `isinstance` takes the branch that it would for the array."""
        return np.ndarray if self._is_array else _Unseen

    def reshape(self, *shape: Any) -> "_Unseen":
        blank = np.broadcast_to(np.zeros((), self.dtype), self.shape).reshape(*shape)
        return self if blank.shape == self.shape else _Unseen(self.place, blank, blank.shape)

    def ravel(self) -> "_Unseen":
        return self.reshape(-1)

    def squeeze(self) -> "_Unseen":
        return self.reshape([size for size in self.shape if size != 1])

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
        if _needs_more_than_a_call(op.libnd4j, arguments, len(lists[0]), has_out):
            return None
        _in_order(op, arguments)
    except INPUT_ERRORS:
        return NotImplemented  # type: ignore[no-any-return]
    for needed in _ever_more(op, lists, seen):
        try:
            translation = _translation(op, arguments, lists, needed)
        except (*INPUT_ERRORS, AttributeError):
            continue
        if needed != seen:
            return needed
        return translation._replace(result_dtypes=[]) if has_out else translation
    return None


def _needs_more_than_a_call(
    convention: Libnd4j, arguments: Arguments, inputs: int, has_out: bool
) -> bool:
    has_placeholder = convention.placeholder_for or "placeholder" in arguments
    if has_out and (has_placeholder or convention.outputs or convention.out_sets_dtype):
        return True
    return convention.repeats and inputs > 1


def _in_order(op: Op, arguments: Arguments) -> list[Any]:
    return op.in_order({name: x for name, x in arguments.items() if name != "placeholder"})


def _bound(convention: Libnd4j, lists: Lists, seen: int) -> Arguments:
    items = (x if seen >> k & 1 else _Unseen(k, x) for k, x in enumerate(chain(*lists)))
    return convention.bind(*_in_lists(items, map(len, lists)))


def _in_lists(items: Iterable[Any], lengths: Iterable[int]) -> Lists:
    rest = iter(items)
    return [list(islice(rest, length)) for length in lengths]


def _ever_more(op: Op, lists: Lists, seen: int) -> Iterator[int]:
    """Sets of items to see, which take in first those that are least likely to change."""
    yield seen
    numbers = sum(1 << k for k in range(len(lists[0]), sum(map(len, lists))))
    data = whole = small = 0
    for name, value in _bound(op.libnd4j._replace(adapt=None), lists, 0).items():
        for item in value if type(value) is tuple else [value]:
            bit = 1 << item.place
            data |= bit * (name in op.data)
            if not bit & numbers and item.size <= (1 if name in op.tensors else _LARGEST_KEPT):
                small |= bit
                whole |= bit * (item.dtype.kind != "f" and name not in op.data)
    yield seen | whole | numbers & ~data
    yield seen | whole | numbers
    yield seen | small | numbers


def _translation(op: Op, arguments: Arguments, lists: Lists, seen: int) -> Translation:
    items, convention = list(chain(*lists)), op.libnd4j
    tried = _bound(convention, lists, seen)
    constants, sources = _in_order(op, tried), []
    for k, real in enumerate(_in_order(op, arguments)):
        if (source := _source(k, constants[k])) and _is_same(real, source.value_from(items)):
            constants[k] = None
            sources.append(source)
        else:
            constants[k] = _kept(constants[k], real)
            if op.names[k] in op.scalars and real is not None:
                constants[k] = read_number(real)
    make_placeholder = convention.placeholder_maker(lists[0])
    if "placeholder" in tried:
        make_placeholder = _kept(tried["placeholder"], arguments["placeholder"]).copy
    theirs = convention.outputs.split()
    order = reordered(range(len(theirs)), op.outputs, theirs)
    dtypes = convention.result_dtypes(tried, op.dtypes)
    cast = partial(function("cast"), backend="c")
    return Translation(function(op.name), constants, sources, order, dtypes, cast, make_placeholder)


def _source(parameter: int, value: Any) -> Source | None:
    """For a stand-in, or a list of stand-ins for items that follow one another."""
    if type(value) is _Unseen:
        return Source(parameter, value.place, shape=value.new_shape)
    if type(value) in (tuple, list) and set(map(type, value)) == {_Unseen}:
        first = value[0].place
        if all(x.place == k and x.new_shape is None for k, x in enumerate(value, first)):
            return Source(parameter, first, len(value))
    return None


def _is_same(real: Any, value: Any) -> bool:
    """Whether the convention did to the items what it did to their stand-ins."""
    if type(value) is tuple:
        return len(real) == len(value) and all(map(_is_same, real, value))
    if real is value or not type(real) is type(value) is np.ndarray:
        return real is value
    if real.__array_interface__ == value.__array_interface__:
        return True
    return (real.shape, real.dtype, real.tobytes()) == (value.shape, value.dtype, value.tobytes())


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
