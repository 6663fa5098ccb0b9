"""How libnd4j calls an op: its names, and which positional argument is which parameter."""

import sys
from collections.abc import Callable, Sequence, Sized
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ndforge.reference.core.dtypes import DType, from_numpy
from ndforge.reference.core.operand import as_array

Arguments: TypeAlias = dict[str, Any]

_LISTS = ("t_args", "i_args", "b_args", "d_args", "inputs")


class Libnd4j(NamedTuple):
    """Each list is a string of parameter names: `name?` is optional and `name*` takes the rest.

    A name given in several lists comes from the last of t_args, i_args, b_args, d_args and inputs
    that has it. As in libnd4j, surplus t, i, b and d arguments are ignored.
    """

    name: str = ""
    """libnd4j's spelling, if it is not the function's."""
    synonyms: str = ""
    inputs: str = ""
    """By default, the op's tensors."""
    t_args: str = ""
    i_args: str = ""
    b_args: str = ""
    d_args: str = ""
    adapt: Callable[[Arguments], None] | None = None
    """Rewrites the arguments, in place, where libnd4j's meaning is not the function's."""
    keeps_legacy_empty: bool = False
    """Whether a rank-0 empty input makes the results rank-0 empty too; in a list, if alone."""
    outputs: str = ""
    """The outputs in libnd4j's order, where that is not the function's."""
    out_sets_dtype: bool = False
    """Whether the `dtype` argument is that of `out`, where one is given."""
    repeats: bool = False
    """Whether it takes any number of inputs, and gives the function's result for each."""
    placeholder_for: str = ""
    """An array of indices, whose "gradient" libnd4j gives as a last output. It is zeros.

    For any other such output, `adapt` puts the array among the arguments as "placeholder".
    """
    dtypes_of: str = ""
    """For each output in turn, the input whose dtype it has, where the function would promote."""

    def bind(
        self,
        inputs: Sequence[Any],
        t_args: Sequence[Any],
        i_args: Sequence[Any],
        b_args: Sequence[Any],
        d_args: Sequence[Any],
    ) -> Arguments:
        """The named arguments that a libnd4j call stands for."""
        given = (t_args, i_args, b_args, d_args, inputs)
        try:
            lengths = (len(t_args), len(i_args), len(b_args), len(d_args), len(inputs))
        except TypeError:
            for label, values in zip(_LISTS, given, strict=True):
                if not isinstance(values, Sized):
                    raise TypeError(f"{label} is {values!r}; expected a list") from None
            raise
        arguments: Arguments = {}
        for name, source, position in _places(self, lengths):
            value = given[source][position]
            arguments[name] = tuple(value) if type(position) is slice else value
        if self.adapt:
            self.adapt(arguments)
        return arguments

    def result_dtypes(self, arguments: Arguments, possible: Sequence[DType]) -> list[Any]:
        """Those of the arrays that `dtypes_of` names; None for one that is not `possible`."""
        given = [arguments.get(name, ()) for name in self.dtypes_of.split()]
        lists = [each if isinstance(each, list | tuple) else [each] for each in given]
        dtypes = [from_numpy(x.dtype) for each in lists for x in each]
        return [dtype.numpy if dtype in possible else None for dtype in dtypes]

    def placeholder_maker(self, inputs: Sequence[Any]) -> Callable[[], Any] | None:
        """Makes the zeros of `placeholder_for`."""
        if not self.placeholder_for:
            return None
        like = as_array(inputs[self.inputs.split().index(self.placeholder_for)])
        return partial(np.zeros, like.shape, like.dtype.newbyteorder("="))


def reordered(items: Sequence[Any], given: Sequence[str], wanted: Sequence[str]) -> list[Any]:
    """Outputs, from one order of their names to another. No names means no difference.

    An output that only one order names is absent.
    """
    given, wanted = [n for n in given if n in wanted], [n for n in wanted if n in given]
    if not given or len(items) != len(given):
        return list(items)
    return [items[given.index(name)] for name in wanted]


def alike_in(attribute: Literal["shape", "dtype"], names: str) -> Callable[[Arguments], None]:
    """An `adapt` for an op that libnd4j will not broadcast, or will not promote."""
    first, *others = names.split()

    def require_alike(arguments: Arguments) -> None:
        for name in others:
            given, expected = (_seen(arguments[each], attribute) for each in (name, first))
            if given != expected:
                error = ValueError if attribute == "shape" else TypeError
                raise error(f"{name} has {attribute} {given}; expected that of {first}, {expected}")

    return require_alike


def _seen(array: Any, attribute: str) -> Any:
    """Byte order makes no difference."""
    return array.shape if attribute == "shape" else array.dtype.newbyteorder("=")


@lru_cache(maxsize=4096)
def _places(convention: Libnd4j, lengths: tuple[int, ...]) -> list[tuple[str, int, int | slice]]:
    """Each parameter that lists of these lengths give, with its list and its place there."""
    if "*" not in convention.inputs and lengths[-1] > len(convention.inputs.split()):
        raise ValueError(f"got {lengths[-1]} inputs; expected ({convention.inputs})")
    places: list[tuple[str, int, int | slice]] = []
    for source, label in enumerate(_LISTS):
        names, length = getattr(convention, label), lengths[source]
        for position, name in enumerate(names.split()):
            if position < length:
                place = slice(position, None) if name[-1] == "*" else position
                places.append((sys.intern(name.rstrip("?*")), source, place))
            elif name[-1] not in "?*":
                raise ValueError(f"{label} lacks {name}: got {length}; expected ({names})")
    return places
