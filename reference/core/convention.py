"""How libnd4j calls an op: its names, and which positional argument is which parameter."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

Arguments: TypeAlias = dict[str, Any]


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
    """Whether a rank-0 empty input makes the results rank-0 empty too."""

    def bind(
        self,
        inputs: Sequence[Any],
        t_args: Sequence[Any],
        i_args: Sequence[Any],
        b_args: Sequence[Any],
        d_args: Sequence[Any],
    ) -> Arguments:
        """The named arguments that a libnd4j call stands for."""
        if "*" not in self.inputs and len(inputs) > len(self.inputs.split()):
            raise ValueError(f"got {len(inputs)} inputs; expected ({self.inputs})")
        arguments: Arguments = {}
        for label, names, values in (
            ("t_args", self.t_args, t_args),
            ("i_args", self.i_args, i_args),
            ("b_args", self.b_args, b_args),
            ("d_args", self.d_args, d_args),
            ("inputs", self.inputs, inputs),
        ):
            if names:
                arguments.update(_match(label, names, values))
        if self.adapt:
            self.adapt(arguments)
        return arguments


def _match(label: str, names: str, values: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    for position, name in enumerate(names.split()):
        if position >= len(values):
            if name[-1] not in "?*":
                raise ValueError(f"{label} lacks {name}: got {len(values)}; expected ({names})")
        elif name[-1] == "*":
            yield name[:-1], tuple(values[position:])
        else:
            yield name.rstrip("?"), values[position]
