"""The record that defines an op."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

from ndforge.reference.core.convention import Arguments, Libnd4j
from ndforge.reference.core.draw import Draw, Drawing
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed, suggestion
from ndforge.reference.core.identities import Identities
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Kind, kind_of
from ndforge.reference.core.rules import FROM_DATA, Outcome

REQUIRED = inspect.Parameter.empty


class Parameter(NamedTuple):
    name: str
    kind: Kind
    is_optional: bool
    """Whether it may be None."""
    default: Any
    is_keyword_only: bool


class Call:
    """An op with checked arguments: `Operand`s for data, canonical values for the rest."""

    __slots__ = ("arguments", "op", "outcome")

    def __init__(self, op: "Op", arguments: Arguments, outcome: Outcome) -> None:
        self.op, self.arguments, self.outcome = op, arguments, outcome

    def dtype_of(self, name: str, member: Operand | None = None) -> DType:
        """What a data argument, or a member of a list of them, is converted to first."""
        outcome = self.outcome
        if name in outcome.dtypes:
            return outcome.dtypes[name] or (member or self.arguments[name]).dtype
        return outcome.dtype.working if name in self.op.scalars else outcome.dtype

    @property
    def is_empty(self) -> bool:
        """Whether the results have no elements, so that no loop need run, however long an axis."""
        for spec in self.outcome.outputs:
            if spec and (0 not in spec[0] or FROM_DATA in spec[0]):
                return False
        return True

    @property
    def is_zero(self) -> bool:
        """Whether shapes alone say that no result is other than 0, as for a gradient of nothing."""
        if self.is_empty:
            return True
        for name in self.op.incoming_gradients:
            given = self.arguments[name] or []
            if any(grad.size for grad in (given if isinstance(given, list) else [given])):
                return False
        return bool(self.op.incoming_gradients)

    def check_values(self, is_refused: bool = False) -> None:
        """Raise if the data itself is invalid, as a zero divisor or a stray index is.

        `is_refused` says that a kernel found it so, which settles a matter of rounding.
        """
        check = self.op.check
        if check is None:
            return
        known = {name: data_of(value) for name, value in self.arguments.items()}
        known |= {"call": self, "is_refused": is_refused}
        try:
            check(*(known[name] for name in parameter_names(check)))
        except INPUT_ERRORS as error:
            raise prefixed(self.op.name, error) from None


def data_of(argument: Any) -> Any:
    if isinstance(argument, list):
        return [operand.data for operand in argument]
    return argument.data if isinstance(argument, Operand) else argument


def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


class Op:
    """Everything about what an op means. See `op` for the fields."""

    def __init__(
        self,
        loops: Callable[..., None],
        rule: Callable[..., Outcome],
        draw: Drawing,
        dtypes: tuple[DType, ...],
        libnd4j: Libnd4j,
        check: Callable[..., None] | None,
        full_range: bool,
        identities: Identities | None,
        reads_out: tuple[str, str] | None = None,
    ) -> None:
        self.loops, self.rule, self.draw, self.dtypes = loops, rule, draw, dtypes
        self.check, self.full_range, self.reads_out = check, full_range, reads_out
        self.identities = identities
        self.name = loops.__name__
        self.family = loops.__module__.split(".")[-2]

        signature = inspect.signature(loops).parameters.values()
        outputs = [p for p in signature if p.kind is p.POSITIONAL_ONLY]
        self.outputs = tuple(p.name for p in outputs)
        self.has_variadic_output = get_origin(outputs[0].annotation) is Sequence
        required = sum(NoneType not in get_args(p.annotation) for p in outputs)
        is_gradient = self.outputs[0].startswith("grad_")
        has_gradients = is_gradient and len(outputs) > 1
        self.keeps_tuple = self.has_variadic_output or has_gradients or required != 1
        """Whether every call gives a tuple. If not, the op's one sure result may come alone."""
        self.parameters = {
            p.name: Parameter(p.name, *kind_of(p.annotation), p.default, p.kind is p.KEYWORD_ONLY)
            for p in signature
            if p.kind is not p.POSITIONAL_ONLY
        }
        leading = (name for name, p in self.parameters.items() if not p.is_keyword_only)
        self.positional = (*leading, "out", "backend")
        """The named function's parameters that may be given by position."""
        self.names = tuple(dict.fromkeys((*self.positional, *self.parameters)))
        """All of its parameters, in order."""
        roles = {name: parameter.kind.role for name, parameter in self.parameters.items()}
        self.tensors = tuple(name for name in roles if roles[name] in ("tensor", "tensors"))
        self.data = tuple(name for name in roles if roles[name] != "static")
        self.scalars = tuple(name for name in roles if roles[name] == "scalar")
        grads = [name for name in self.tensors if name.partition("_")[0] == "grad"]
        self.incoming_gradients = grads if is_gradient and not reads_out else []
        """The arguments that a gradient's results are linear in, unless it adds earlier ones."""
        self.libnd4j = libnd4j._replace(
            name=libnd4j.name or self.name, inputs=libnd4j.inputs or " ".join(self.tensors)
        )
        self._rule_parameters = parameter_names(rule)
        self._readers = tuple(
            (self.names.index(p.name), p.name, p.kind.read, p.is_optional)
            for p in self.parameters.values()
        )

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.loops) or ""

    def packed(self, results: Sequence[Any]) -> Any:
        """The results as the named function returns them."""
        return tuple(results) if self.keeps_tuple or len(results) != 1 else results[0]

    def unpacked(self, returned: Any) -> list[Any]:
        """Undoes `packed`, also for someone else's function, which may give a list."""
        may_be_several = self.keeps_tuple or len(self.outputs) > 1
        is_several = may_be_several and isinstance(returned, tuple | list)
        return list(returned) if is_several else [returned]

    def name_arguments(self, args: Sequence[Any], kwargs: Arguments) -> Arguments:
        """All the arguments of a call to the named function, by name."""
        if len(args) > len(self.positional):
            expected = f"at most {len(self.positional)} ({', '.join(self.positional)})"
            raise TypeError(
                f"{self.name}: got {len(args)} positional arguments; expected {expected}"
            )
        named = dict(zip(self.positional, args, strict=False))
        for name, value in kwargs.items():
            if name in named:
                raise TypeError(f"{self.name}: the argument {name!r} is given twice")
            named[name] = value
        return named

    def out_as_input(self, values: Sequence[Any]) -> Arguments:
        """`out` by the name of the input that it stands for in this call, if any."""
        if not self.reads_out:
            return {}
        factor, addend, out = (values[self.names.index(name)] for name in (*self.reads_out, "out"))
        if factor is None or addend is not None or out is None:
            return {}
        arrays = list(out) if isinstance(out, list | tuple) else [out]
        return {self.reads_out[1]: arrays if self.keeps_tuple else next(iter(arrays), None)}

    def resolve(self, given: Arguments) -> Call:
        """Check named arguments and infer the outputs. Reads no data, and does no arithmetic."""
        return self.resolve_in_order(self.in_order(given, self.parameters))

    def in_order(self, given: Arguments, known: Iterable[str] = ()) -> list[Any]:
        """A value for each of `names`, from arguments that may be any of `known`, or of those."""
        for name in given.keys() - (known or self.names):
            hint = suggestion(name, self.names)
            raise TypeError(f"{self.name}: there is no argument {name!r}{hint}")
        values = dict.fromkeys(self.names) | {p.name: p.default for p in self.parameters.values()}
        for name, value in (values := values | given).items():
            if value is REQUIRED:
                raise TypeError(f"{self.name}: the argument {name!r} is missing")
        return list(values.values())

    def resolve_in_order(self, values: Sequence[Any]) -> Call:
        """As `resolve`, given a value for each of `names`. Every new shape pays for this."""
        arguments, literals = {}, []
        try:
            for position, name, read, is_optional in self._readers:
                value = values[position]
                if value is not None or not is_optional:
                    value = read(value)
                    if type(value) is Operand and value.is_literal:
                        literals.append(name)
                arguments[name] = value
        except INPUT_ERRORS as error:
            raise prefixed(f"{self.name}: {name}", error) from None
        try:
            outcome = self.rule(*map(arguments.__getitem__, self._rule_parameters))
            if outcome.settled:
                arguments.update(outcome.settled)
            call = Call(self, arguments, outcome)
            for name in literals:
                if not arguments[name].fits(dtype := call.dtype_of(name)):
                    raise ValueError(f"{name} is {arguments[name].data}, which {dtype} cannot hold")
        except INPUT_ERRORS as error:
            raise prefixed(self.name, error) from None
        return call

    def __repr__(self) -> str:
        return f"<op {self.name}>"


def op(
    rule: Callable[..., Outcome],
    draw: Drawing,
    dtypes: tuple[DType, ...],
    libnd4j: Libnd4j = Libnd4j(),  # noqa: B008 (immutable)
    *,
    check: Callable[..., None] | None = None,
    full_range: bool = False,
    identities: Identities | None = None,
    reads_out: tuple[str, str] | None = None,
) -> Callable[[Callable[..., None]], Op]:
    """Define an op by its loops, whose parameters are the outputs, a `/`, then the arguments.

    Outputs named `grad_<input>` make it a gradient, linear in its `grad` or `grad_<output>`.

    rule: checks the arguments and infers the outputs (see `rules`).
    draw: makes valid arguments at random (see `Draw`).
    dtypes: the dtypes it computes in, the main one first.
    libnd4j: how `execute` calls it.
    check: raises if the data is invalid. It names the arguments it needs, and `call` or
        `is_refused` if it needs those; data comes as NumPy arrays or Python numbers, not yet
        converted.
    full_range: promises that no intermediate value overflows or underflows when the result fits,
        so that the error bounds make no allowance for that.
    identities: judge its results in place of the error bounds (see `Identities`).
    reads_out: names a factor and an input. Given that factor and not that input, the op takes what
        `out` holds in its place. A recipe on the CPU then gets None, and reads its outputs.
    """
    return lambda loops: Op(
        loops, rule, draw, dtypes, libnd4j, check, full_range, identities, reads_out
    )


def with_grad(forward: Op) -> Drawing:
    """The draw for an op's gradient: the op's own arguments, and a `grad` like its result."""

    def draw_with_grad(draw: Draw) -> Arguments:
        arguments = forward.draw(draw)
        ((shape, _),) = filter(None, forward.resolve(arguments).outcome.outputs)
        return arguments | {"grad": draw.array(shape)}

    return draw_with_grad
