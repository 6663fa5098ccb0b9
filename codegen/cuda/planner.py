"""The planner for a GPU. Recipes and families describe their work to it just as for the CPU."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ndforge.codegen.cuda.geometry import THREADS, parts, widest_access
from ndforge.codegen.cuda.kernels import traced
from ndforge.codegen.cuda.maps import launch_map
from ndforge.codegen.cuda.programs import Operand, Program
from ndforge.codegen.cuda.reductions import launch_reduction
from ndforge.codegen.cuda.steps import (
    Allocate,
    CheckNumbers,
    Clear,
    Launch,
    Output,
    Plan,
    RefuseIf,
    Repeat,
    Step,
    Word,
)
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.planner import Planner, any_of
from ndforge.codegen.plan.recipe import Recipe
from ndforge.codegen.plan.views import View
from ndforge.codegen.trace.values import Value
from ndforge.reference.core import operand
from ndforge.reference.core.dtypes import BOOL, DType, from_numpy
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Shape

_MOST_BLOCKS = 1 << 20  # of a kernel whose threads take turns


@cache
def launcher_of(family: str) -> Any:
    module = f"ndforge.codegen.cuda.families.{family}"
    return import_module(module) if family and find_spec(module) else None


def is_beyond(x: Value, most: Value) -> Value:
    return (x < 0) | (x > most)


class DevicePlanner(Planner):
    """The call's arrays stand in for device arrays: they have their layout and alignment."""

    takes_shortcuts = False

    def __init__(self, call: Call, out: Sequence[Array] | None, follows_inputs: bool) -> None:
        self.steps: list[Step] = []
        self._numbers: dict[int, DType] = {}
        self._addresses: dict[int, int] = {}
        super().__init__(call, out, follows_inputs)
        present = [view for view in self.outputs if view]
        self._first_buffer = self._slots
        for view, array in zip(present, out or (), strict=False):
            self._addresses[view.slot] = array.ctypes.data

    def _input(self, given: operand.Operand, dtype: DType) -> View:
        view = super()._input(given, dtype)
        if given.is_literal:
            self._numbers[view.slot] = dtype
        else:
            self._addresses[view.slot] = given.data.ctypes.data
        return view

    def finish(self) -> Plan:
        self.describe()
        outputs = [
            Output(slot, from_numpy(dtype), shape, strides)
            for slot, (dtype, shape, strides) in enumerate(self._allocations, self._first_output)
        ]
        buffers = dict(enumerate(self._buffers, self._first_buffer))
        return Plan(self._numbers, outputs, buffers, self.steps, self.works_in_place)

    # What recipes and families call

    def map(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        when: bool = True,
    ) -> None:
        if when:
            launch_map(self, *self._program(function, arguments, outputs, True))

    def reduce(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        shape: Shape,
        axes: Sequence[int],
        when: bool = True,
    ) -> None:
        if when:
            launch_reduction(self, *self._program(function, arguments, outputs, False), shape, axes)

    def _program(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        is_map: bool,
    ) -> tuple[Program, list[View]]:
        given = [
            Operand(x.stored, x.dtype, x.slot in self._numbers) if type(x) is View else (x,)
            for x in arguments
        ]
        results = [Operand(z.stored, z.dtype) for z in outputs]
        views = [x for x in arguments if type(x) is View]
        return Program(function, tuple(given), tuple(results), is_map), [*views, *outputs]

    def refuse_if(
        self, condition: Callable[..., Value], arguments: Sequence[Any], shape: Shape
    ) -> None:
        flag, slots = self.scratch((), BOOL), [x.slot for x in arguments if type(x) is View]
        with self._apart() as steps:
            self.reduce(any_of, [condition, *arguments], [flag], shape, range(len(shape)))
            steps.append(RefuseIf(flag))
        self.steps += [CheckNumbers(slots, steps)] if self._numbers.keys() >= {*slots} else steps

    def run(
        self,
        kernel: Kernel,
        views: Sequence[View],
        parameters: Sequence[int],
        work: int,
        workspace: int = 0,
    ) -> None:
        launcher = launcher_of(traced(kernel).family)
        if launcher is None:
            raise NotImplementedError(
                f"{self.call.op.name}: there is no CUDA kernel for this op, whose loops are of its "
                "own kind; run it on NumPy arrays with the backend 'c'"
            )
        if not getattr(launcher, "TAKES_NUMBERS", False):
            views = list(map(self.in_memory, views))
        launcher.launch(self, kernel, list(views), list(parameters))

    def link(self, kernel: Kernel) -> None:
        """Device kernels are built as they are needed."""

    def allocate(self, sizes: View) -> None:
        self.steps.append(Allocate(sizes))

    # What launchers call

    def launch(
        self,
        kernel: Kernel,
        entry: str,
        words: Sequence[Word],
        grid: int | tuple[int, int],
        block: tuple[int, int, int] = (THREADS, 1, 1),
        shared: int = 0,
    ) -> None:
        """`words` are the fields of the kernel's struct."""
        grid = (grid, 1) if isinstance(grid, int) else grid
        if 0 not in grid:
            self.steps.append(Launch(kernel, entry, words, grid, block, shared))

    def for_each(self, kernel: Kernel, entry: str, words: Sequence[Word], count: int) -> None:
        """Launches a kernel with a FOR_EACH loop, on about `count` threads."""
        self.launch(kernel, entry, words, min(parts(count, THREADS), _MOST_BLOCKS))

    def in_memory(self, view: View) -> View:
        """The view itself, unless it is of a Python number, which has no address."""
        if view.slot not in self._numbers:
            return view
        stored = self.scratch((), view.stored)
        self.copy(view.restride((), ()).seen_as(view.stored), stored)
        return view._replace(slot=stored.slot)

    def scalar(self, view: View) -> list[Word]:
        """A `Scalar`."""
        return [0, view] if view.slot in self._numbers else [view, 0]

    def alignment(self, view: View) -> int:
        """The most bytes that one access at the view's start may move."""
        return widest_access(self._addresses.get(view.slot, 0) + view.offset)

    def zeros(self, shape: Shape, dtype: DType) -> View:
        view = self.scratch(shape, dtype)
        self.steps += [Clear(view)] if view.size else []
        return view

    def integer(self, value: int) -> View:
        """An int64 in device memory."""
        return self.constant(np.array(value, np.int64))

    def refuse_beyond(self, x: View, most: int) -> None:
        """Refuses int64 values that are not from 0 to `most`."""
        self.refuse_if(is_beyond, [x, self.integer(most)], x.shape)

    @contextmanager
    def refusal(self) -> Iterator[View]:
        """A flag for the kernels in the block to set if the data is invalid."""
        yield (flag := self.zeros((), BOOL))
        self.steps.append(RefuseIf(flag))

    @contextmanager
    def repeated(self, times: int) -> Iterator[None]:
        with self._apart() as steps:
            yield
        self.steps.append(Repeat(times, steps))

    @contextmanager
    def _apart(self) -> Iterator[list[Step]]:
        before, self.steps = self.steps, []
        yield self.steps
        self.steps = before


def plan_for_device(recipe: Recipe, call: Call, out: Sequence[Array] | None) -> Plan:
    planner = DevicePlanner(call, out, recipe.follows_inputs)
    recipe.fill(planner)
    return planner.finish()
