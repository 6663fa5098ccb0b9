"""One op with settled shapes and static arguments, and the loops that its recipe asks for."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from ndforge.codegen.fusion.graph import FIXED, Placement, Run
from ndforge.codegen.plan.planner import Planner, copy
from ndforge.codegen.plan.recipe import recipe_of
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand, Shape


class Loop(NamedTuple):
    """A map if it has no `axes`, and a check of the data if it has no outputs."""

    function: Callable[..., Any]
    arguments: Sequence[Any]
    outputs: Sequence[View]
    shape: Shape
    axes: tuple[int, ...] | None


class _NotFusible(Exception):
    pass


def matching(source: View, view: View) -> Placement:
    """Where `source` lies in a view of all of it, which may order and add axes as it likes."""
    axes = list(zip(view.shape, view.strides, strict=True))
    own = list(zip(source.shape, source.strides, strict=True))
    if view.offset != source.offset or view.stored is not source.stored:
        raise _NotFusible
    if axes == own:
        return tuple(map(Run, range(len(own))))
    if sorted(x for x in own if x[0] != 1) != sorted(x for x in axes if x[0] != 1 and x[1]):
        raise _NotFusible
    return tuple(FIXED if axis[0] == 1 else Run(axes.index(axis)) for axis in own)


class _Recorder(Planner):
    """Notes maps and reductions, on arrays that need no copying, and refuses all else."""

    takes_shortcuts = False

    def __init__(self, call: Call) -> None:
        self.inputs: list[View] = []
        self.loops: list[Loop] = []
        self.constants: list[tuple[View, Array]] = []
        super().__init__(call, None, follows_inputs=False)

    def _input(self, operand: Operand, dtype: DType) -> View:
        strides = dense_strides(operand.shape, dtype.size)
        view = View(self._slots, 0, operand.shape, strides, dtype.size, False, True, dtype, dtype)
        self._slots += 1
        self.inputs.append(view)
        return view

    def map(self, function: Any, arguments: Any, outputs: Any, when: bool = True) -> None:
        self.loops += [Loop(function, arguments, outputs, outputs[0].shape, None)] * bool(when)

    def reduce(
        self, function: Any, arguments: Any, outputs: Any, shape: Any, axes: Any, when: bool = True
    ) -> None:
        self.loops += [Loop(function, arguments, outputs, shape, tuple(sorted(axes)))] * bool(when)

    def copy(self, source: View, target: View, when: bool = True) -> None:
        self.map(copy, [source], [target], when)

    def refuse_if(self, condition: Any, arguments: Any, shape: Shape) -> None:
        self.loops.append(Loop(condition, arguments, [], shape, None))

    def constant(self, values: Array) -> View:
        self.constants.append((super().constant(values), values))
        return self.constants[-1][0]

    def link(self, kernel: Any) -> None:
        pass

    def run(self, *arguments: Any, **options: Any) -> NoReturn:
        raise _NotFusible

    allocate = run


class Operation:
    """`call` has stand-ins for data, and `settings` has the other arguments as they were given."""

    def __init__(self, call: Call, settings: Arguments) -> None:
        self.call, self.settings = call, settings
        recorder = _Recorder(call)
        self.inputs, self.constants, self.loops = (
            recorder.inputs,
            recorder.constants,
            recorder.loops,
        )
        self.outputs: list[View] = list(filter(None, recorder.outputs))
        try:
            recipe_of(call.op.name).lay_out(recorder)
            self._require_whole_arrays()
        except _NotFusible:
            raise TypeError(
                f"nf.{call.op.name} is not a map or a reduction, so it cannot be fused; "
                "call it outside, and pass its result as an argument"
            ) from None

    @property
    def suits_any_size(self) -> bool:
        """Whether its loop would be the same for other sizes, as far as they are alike."""
        op, settled = self.call.op, self.call.outcome.settled
        return (recipe_of(op.name).is_traced or op.name == "cast") and (
            len(self.loops) == 1 and settled.keys() <= {"axis"}
        )

    def _require_whole_arrays(self) -> None:
        written = {view.slot: view for view in [*self.inputs, *(x for x, _ in self.constants)]}
        finals = {view.slot: view for view in self.outputs}
        for loop in self.loops:
            for view in loop.arguments:
                if type(view) is View:
                    if view.slot not in written:
                        raise _NotFusible
                    matching(written[view.slot], view)
            for view in loop.outputs:
                if view.slot in written:
                    raise _NotFusible
                written[view.slot] = view
        for slot, view in finals.items():
            if slot not in written:
                raise _NotFusible
            matching(written[slot], view)

    def arguments(self, operands: Sequence[Any]) -> Arguments:
        """The data arguments by name, given one thing for each of `inputs`."""
        rest = iter(operands)
        return {
            name: [next(rest) for _ in given] if type(given) is list else next(rest)
            for name in self.call.op.data
            if (given := self.call.arguments[name]) is not None
        }
