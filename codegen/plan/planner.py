"""The planner: what a recipe describes one call's work to.

A plan is made once for each combination of dtypes, shapes, strides and static arguments, and then
replayed by the runtime. So a recipe sees no data, only `View`s of where the data will be.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ndforge.codegen.native.kernels import LOADED, Kernel, Linker
from ndforge.codegen.native.runtime import rereads_outputs
from ndforge.codegen.plan.orders import misordered_views, shared_order
from ndforge.codegen.plan.views import View, dense_strides
from ndforge.codegen.trace.slices import largest
from ndforge.codegen.trace.values import Value, unsigned
from ndforge.reference.core.dtypes import BOOL, DType, from_numpy
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, Operand, Shape
from ndforge.reference.core.rules import FROM_DATA

_LOOP, _ROUTINE, _REFUSE_IF, _ALLOCATE, _MOVE = range(5)  # the runtime's launch_kind
_LONGEST_MOVE = 1 << 15  # bytes; more are worth sharing among threads
_MANY_USES = 4  # of each element, which pay for a copy
_LEAST_LAID_OUT = 256  # elements of an input; for its result, 64 times as many
_new = tuple.__new__


def _program(
    function: Callable[..., Any],
    signature: tuple[Any, ...],
    results: tuple[DType, ...],
    is_map: bool,
) -> str:
    from ndforge.codegen.source.program import program_source  # loads Jinja

    given = [getattr(x[0], "__name__", x[0]) if isinstance(x, tuple) else x for x in signature]
    title = f"{function.__name__}({', '.join(map(str, given))}) -> {', '.join(map(str, results))}"
    return program_source(title, function, signature, results, is_map)


def copy(x: Value) -> Value:
    return x


def _as_move(source: View, target: View) -> tuple[Any, ...] | None:
    """A short copy between like layouts with no gaps needs no loop."""
    is_alike = source.shape == target.shape and source[4:] == target[4:]
    if not (is_alike and source.stored is source.dtype and source.is_dense and target.is_dense):
        return None
    length = target.size * target.itemsize
    return (_MOVE, [source, target], length) if length <= _LONGEST_MOVE else None


def any_of(condition: Callable[..., Value], *arguments: Any) -> Value:
    return largest(condition(*arguments))


def _array_view(slot: int, array: Array, stored: DType, dtype: DType) -> View:
    is_swapped, is_aligned = not array.dtype.isnative, array.flags.aligned
    return _new(
        View,
        (slot, 0, array.shape, array.strides, stored.size, is_swapped, is_aligned, stored, dtype),
    )


def _own_view(slot: int, shape: Shape, strides: Shape, dtype: DType) -> View:
    return _new(View, (slot, 0, shape, strides, dtype.size, False, True, dtype, dtype))


class Planner:
    """`arguments` has the call's arguments by name, data as views; `outputs` has the results'."""

    takes_shortcuts = True
    """Whether a routine may stand in for a map or reduction that is slower on a CPU."""

    def __init__(
        self, call: Call, out: Sequence[Array] | None, follows_inputs: bool, linker: Linker = LOADED
    ) -> None:
        self.call = call
        self.works_in_place = False
        """Whether `out` may be the very same elements as an input. Other overlap is copied."""
        self.has_out = out is not None
        """Whether the outputs are the caller's, which a refusal must leave as they were."""
        self._linker = linker
        self._slots = 0
        self._literals: list[tuple[int, int]] = []
        self._allocations: list[tuple[Any, ...]] = []
        self._buffers: list[int | bytes] = []
        self._launches: list[tuple[Any, ...]] = []
        self._copies_back: list[tuple[View, View]] = []

        self.arguments = arguments = call.arguments.copy()
        for name in call.op.data:
            given = arguments[name]
            if type(given) is Operand:
                arguments[name] = self._input(given, call.dtype_of(name))
            elif given is not None:
                arguments[name] = [self._input(each, call.dtype_of(name, each)) for each in given]
        self._first_output = self._slots
        self.outputs: list[Any] = []
        for spec in call.outcome.outputs:
            self.outputs.append(spec and self._output(spec[0], spec[1], out, follows_inputs))

    def _input(self, operand: Operand, dtype: DType) -> View:
        slot = self._slots
        self._slots += 1
        if not operand.is_literal:
            return _array_view(slot, operand.data, operand.dtype, dtype)
        self._literals.append((dtype.size, -1 if dtype is BOOL else dtype.precision))
        return _own_view(slot, (), (), dtype)

    def _output(
        self, shape: Shape, dtype: DType, out: Sequence[Array] | None, follows_inputs: bool
    ) -> View:
        slot = self._slots
        self._slots += 1
        if out is not None and FROM_DATA not in shape:
            array = out[len(self._allocations)]
            self._allocations.append((dtype.numpy, shape, None))
            return _array_view(slot, array, from_numpy(array.dtype), dtype)
        order = self._memory_order(shape) if follows_inputs and len(shape) > 1 else None
        if self.call.outcome.is_fortran:
            order = list(reversed(range(len(shape))))
        strides = dense_strides(shape, dtype.size, order)
        self._allocations.append((dtype.numpy, shape, strides if order else None))
        return _own_view(slot, shape, strides, dtype)

    def _memory_order(self, shape: Shape) -> list[int] | None:
        """That of the inputs of this shape, if it is not C order and they agree, as in NumPy.

        The arrays of a list count only where no other input has the shape.
        """
        given = self.call.arguments
        alike = [x for x in given.values() if type(x) is Operand and x.shape == shape]
        if not alike:
            lists = [given[name] for name in self.call.op.data if type(given[name]) is not Operand]
            alike = [x for each in lists for x in each or () if x.shape == shape]
        if any(x.data.flags.c_contiguous for x in alike):
            return None
        return shared_order([x.data.strides for x in alike])

    def describe(self) -> tuple[Any, ...]:
        """The finished plan, as the runtime reads it."""
        for scratch, output in self._copies_back:
            self.copy(scratch, output)
        return self._literals, self._allocations, self._buffers, self._launches, self.works_in_place

    # Memory

    def scratch(self, shape: Shape, dtype: DType) -> View:
        """Unwritten memory for the length of the call: C order, 64-byte aligned."""
        return self._buffer(math.prod(shape) * dtype.size, shape, dtype)

    def scratch_like(self, views: Sequence[View], shape: Shape, dtype: DType) -> View:
        """As `scratch`, in the memory order of `views` if they share one. The ranks are equal."""
        order = shared_order([view.strides for view in views])
        return self.scratch(shape, dtype).restride(shape, dense_strides(shape, dtype.size, order))

    def in_order_of(self, views: Sequence[View], output: View) -> View:
        """Lays a new output out as these views of its rank are, if they agree. Use what it returns.

        Anything else, such as the caller's `out`, is returned as it is.
        """
        order, number = (
            max(views, key=lambda x: x.size).memory_order(),
            output.slot - self._first_output,
        )
        axes = sorted(order)
        if order == axes or self.has_out or not 0 <= number < len(self._allocations):
            return output
        if FROM_DATA in output.shape or any(
            x.transpose(order).memory_order() != axes for x in views
        ):
            return output
        strides = dense_strides(output.shape, output.itemsize, order)
        self._allocations[number] = (output.dtype.numpy, output.shape, strides)
        return output.restride(output.shape, strides)

    def constant(self, values: Array) -> View:
        """A table that the plan keeps. Plans of over 32 KiB share a limited room."""
        return self._buffer(values.tobytes(), values.shape, from_numpy(values.dtype))

    def _buffer(self, content: int | bytes, shape: Shape, dtype: DType) -> View:
        self._buffers.append(content)
        self._slots += 1
        return _own_view(self._slots - 1, shape, dense_strides(shape, dtype.size), dtype)

    def readable(self, view: View, strided: bool = False) -> View:
        """The same values, plain and (unless `strided`) dense, for a routine. Copied if need be."""
        if view.is_plain and (strided or view.is_dense):
            return view
        packed = self.scratch(view.shape, view.dtype)
        self.copy(view, packed)
        return packed

    def writable(self, view: View, strided: bool = False) -> View:
        """Likewise for an output; if it is scratch, the plan ends by copying it there."""
        if view.is_plain and (strided or view.is_dense):
            return view
        packed = self.scratch(view.shape, view.dtype)
        self._copies_back.append((packed, view))
        return packed

    # Launches

    def map(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        when: bool = True,
    ) -> None:
        """outputs = function(*arguments), element by element, with inputs broadcast.

        Arguments that are not views are passed to the function as they are, and so select a kernel.
        The kernel is built even if not `when`, so that another shape will compile nothing.
        """
        if when and outputs[0].size >= 64 * _LEAST_LAID_OUT:
            arguments = [self._laid_out_for(outputs[0], x) for x in arguments]
        launch = self._loop(function, arguments, outputs, outputs[0].shape, (), True)
        if when and function is copy:
            launch = _as_move(arguments[0], outputs[0]) or launch
        if when:
            self._launches.append(launch)

    def _laid_out_for(self, z: View, x: Any) -> Any:
        """An input that is broadcast many times is gathered or transposed only once."""
        if type(x) is not View or x.size * _MANY_USES > z.size or x.size < _LEAST_LAID_OUT:
            return x
        given, lane = x.expand(z.ndim), z.memory_order()[-1]
        if given.shape[lane] == 1 or given.strides[lane] in (0, x.itemsize):
            return x
        packed = self.scratch_like([z], given.shape, x.dtype)
        self.copy(given, packed)
        return packed

    def reduce(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        shape: Shape,
        axes: Sequence[int],
        when: bool = True,
    ) -> None:
        """As `map`, for a function that may reduce the slices of `shape` along `axes`.

        A view with a value for each slice has either size 1 on all of `axes` or none of them.
        """
        launch = self._loop(function, arguments, outputs, shape, axes, False)
        if not when or (0 in shape and not any(output.size for output in outputs)):
            return
        if launch[5] and launch[2] and rereads_outputs(launch[2]):
            # What waits in an output must not be rounded to the dtype of `out`.
            outputs = [self.writable(output, strided=True) for output in outputs]
            launch = self._loop(function, arguments, outputs, shape, axes, False)
        if not (misordered := misordered_views(launch[1], shape, axes)):
            self._launches.append(launch)
            return
        spare = {x: self.scratch(x.shape, x.dtype).restride(x.shape, to) for x, to in misordered}
        for x in spare:
            if x in arguments:
                self.copy(x, spare[x])
        inputs = [spare.get(x, x) if type(x) is View else x for x in arguments]
        written = [spare.get(z, z) for z in outputs]
        self._launches.append(self._loop(function, inputs, written, shape, axes, False))
        for z in filter(spare.__contains__, outputs):
            self.copy(spare[z], z)

    def _loop(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        outputs: Sequence[View],
        shape: Shape,
        axes: Sequence[int],
        is_map: bool,
    ) -> tuple[Any, ...]:
        views: list[View] = []
        signature: list[Hashable] = []
        results: list[DType] = []
        converts = False
        for argument in arguments:
            if type(argument) is View:
                views.append(argument)
                signature.append(argument.dtype)
                converts |= argument.stored is not argument.dtype
            else:
                signature.append((argument,))
        for output in outputs:
            results.append(output.dtype)
            converts |= output.stored is not output.dtype
        program = self._linker[_program, (function, tuple(signature), tuple(results), is_map)]
        converters = []
        if converts:
            converters += [self._converter(view.stored, view.dtype) for view in views]
            converters += [self._converter(view.dtype, view.stored) for view in outputs]
        views += outputs
        return _LOOP, views, program, shape, tuple(axes), converters

    def _converter(self, source: DType, target: DType) -> int:
        return 0 if source is target else self._linker[converter(source, target)]

    def copy(self, source: View, target: View, when: bool = True) -> None:
        """target = source, broadcast and cast. Between equal dtypes every bit is kept."""
        if source.dtype is target.dtype:
            if target.stored is target.dtype:
                source = source.seen_as(source.stored)
            elif source.stored is source.dtype:
                target = target.seen_as(target.stored)
        if source.stored is source.dtype is target.dtype is target.stored:
            bits = unsigned(source.dtype)
            source, target = (_new(View, (*view[:-2], bits, bits)) for view in (source, target))
        self.map(copy, [source], [target], when)

    def refuse_if(
        self, condition: Callable[..., Value], arguments: Sequence[Any], shape: Shape
    ) -> None:
        """Stop if any element meets the condition; the op's own `check` then says what is wrong.

        This must come before anything is written to an output.
        """
        flag = self.scratch((), BOOL)
        self.reduce(any_of, [condition, *arguments], [flag], shape, range(len(shape)))
        self.refuse_unless_zero(flag)

    def refuse_unless_zero(self, flag: View) -> None:
        self._launches.append((_REFUSE_IF, [flag]))

    def run(
        self,
        kernel: Kernel,
        views: Sequence[View],
        parameters: Sequence[int],
        work: int,
        workspace: int = 0,
    ) -> None:
        """Call a kernel with loops of its own: an `nf_routine` of abi.h.

        It gets each view's address and the parameters. `work` is roughly elements times
        instructions for each; from 2**17 it gets threads, each with `workspace` bytes.
        """
        self._launches.append(
            (_ROUTINE, list(views), self._linker[kernel], list(parameters), work, workspace)
        )

    def link(self, kernel: Kernel) -> None:
        """Build a kernel that this plan does not run, so that no other shape compiles it."""
        self._linker[kernel]

    def address_of(self, kernel: Kernel) -> int:
        """A parameter by which one routine may use another kernel. Only for a CPU."""
        return self._linker[kernel]

    def allocate(self, sizes: View) -> None:
        """Allocate the outputs whose shapes have FROM_DATA, taking int64 `sizes` in order.

        They are in C order. Only routines can write them, since no plan knows their shapes.
        """
        self._launches.append((_ALLOCATE, [sizes]))


def converter(source: DType, target: DType) -> Kernel:
    return Kernel(_program, (copy, (source,), (target,), True))
