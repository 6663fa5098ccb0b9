"""Runs a plan on one call's data. All that does not depend on the data is worked out beforehand."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ndforge.codegen.cuda.steps import (
    Allocate,
    CheckNumbers,
    Clear,
    Launch,
    Multiply,
    Output,
    Plan,
    RefuseIf,
    Repeat,
    Step,
    Turn,
)
from ndforge.codegen.native.runtime import launch_on_gpu
from ndforge.codegen.plan.views import View
from ndforge.cuda import cublas, memory
from ndforge.cuda.arrays import DeviceArray, empty, layout_of
from ndforge.cuda.driver import Stream, address_of, checked
from ndforge.reference.core.dtypes import BOOL, FLOAT32, FLOAT64, DType
from ndforge.reference.core.rules import FROM_DATA

Results = list[Any]
Action = Callable[[list[int], Stream, Results], None]
"""A step, given the address in each slot."""

_TURN = -1  # the slot that counts a `Repeat`'s turns


class InvalidData(Exception):
    """A kernel refused the data, before any output was written."""


def _bits_of(number: float, dtype: DType) -> int:
    """The planner has checked that the number fits."""
    if not dtype.is_float:
        return int(bool(number) if dtype is BOOL else number)
    if dtype is FLOAT32:
        return int.from_bytes(ctypes.c_float(number), "little")
    if dtype is FLOAT64:
        return int.from_bytes(ctypes.c_double(number), "little")
    from ndforge.reference.core.wide import convert  # NumPy would round bfloat16 twice

    return int(np.array(convert(float(number), dtype), dtype.numpy).view(np.uint16))


class Replay:
    def __init__(self, plan: Plan, stream: Stream) -> None:
        self.works_in_place = plan.works_in_place
        self.has_late_outputs = any(FROM_DATA in z.shape for z in plan.outputs)
        self._device, self._pool = stream.device, memory.pool_of(stream.device)
        self._numbers, self._outputs = list(plan.numbers.items()), plan.outputs
        self._used: set[int] = set()
        self._actions = self._prepare(plan.steps)

        self._fresh = []
        for k, (slot, dtype, shape, strides) in enumerate(plan.outputs):
            if FROM_DATA not in shape:
                layout = layout_of(shape, strides, dtype)
                self._fresh.append((k, slot, layout, memory.rounded(layout.high)))
        self._rest = [0] * (len(plan.outputs) + len(plan.buffers) + 1)
        self._scratch: list[tuple[int, int]] = []
        self._constants: list[memory.Block] = []
        self.constant_bytes = 0
        for slot in sorted(self._used & plan.buffers.keys()):
            if isinstance(content := plan.buffers[slot], int):
                self._scratch.append((slot, memory.rounded(content)))
            else:
                self._rest[slot - plan.outputs[0].slot] = self._keep(content, stream)

    def _keep(self, constant: bytes, stream: Stream) -> int:
        block = memory.allocate(len(constant), stream)
        block.share()
        stream.write(block.address, np.frombuffer(constant, np.uint8).ctypes.data, len(constant))
        self._constants.append(block)
        self.constant_bytes += len(constant)
        return block.address

    def __call__(self, inputs: list[Any], out: list[DeviceArray], stream: Stream) -> Results:
        """`inputs` has each array's address, and each Python number. `out` may be empty."""
        slots, take = inputs + self._rest, self._pool.take
        for slot, dtype in self._numbers:
            slots[slot] = _bits_of(slots[slot], dtype)
        results: Results = out or [None] * len(self._outputs)
        for k, slot, layout, size in self._fresh:
            if not out:
                block = take(size, stream)
                results[k] = DeviceArray(block.address, layout, stream, block)
            slots[slot] = results[k].address
        scratch = []
        for slot, size in self._scratch:
            scratch.append(block := take(size, stream))
            slots[slot] = block.address
        for action in self._actions:
            action(slots, stream, results)
        return results

    def _prepare(self, steps: Iterable[Step]) -> list[Action]:
        return [_PREPARERS[type(step)](self, step) for step in steps]

    def _address(self, view: View) -> Callable[[list[int]], int]:
        self._used.add(view.slot)
        return lambda slots: slots[view.slot] + view.offset

    def _launch(self, step: Launch) -> Action:
        """Packs a `device_launch` of templates/runtime/device.c."""
        words, patches = [], []
        for at, word in enumerate(step.words):
            if isinstance(word, View):
                patches += [at, word.slot]
                self._used.add(word.slot)
            elif word is Turn:
                patches += [at, _TURN]
            words.append(word if isinstance(word, int) else getattr(word, "offset", 0))
        kernel = int(self._device.function(step.kernel, step.entry))
        header = address_of("cuLaunchKernel"), kernel, *step.grid, *step.block, step.shared
        fields = [*header, len(patches) // 2, len(words), *patches, *words]
        packed = bytes((ctypes.c_uint64 * len(fields))(*fields))

        def action(slots: list[int], stream: Stream, results: Results) -> None:
            if status := launch_on_gpu(packed, slots, stream.handle):
                checked(self._device.api.CUresult(status))

        return action

    def _clear(self, step: Clear) -> Action:
        address, size = self._address(step.view), step.view.size * step.view.itemsize
        return lambda slots, stream, _: stream.clear(address(slots), size)

    def _multiply(self, step: Multiply) -> Action:
        self._used.update(matrix.view.slot for matrix in (step.a, step.b, step.z))
        return lambda slots, stream, _: cublas.multiply(step, slots, stream)

    def _refuse_if(self, step: RefuseIf) -> Action:
        address = self._address(step.flag)

        def action(slots: list[int], stream: Stream, results: Results) -> None:
            if stream.read(address(slots), np.empty((), np.uint8)):
                raise InvalidData

        return action

    def _allocate(self, step: Allocate) -> Action:
        address, outputs = self._address(step.sizes), self._outputs
        count = sum([z.shape.count(FROM_DATA) for z in outputs])

        def action(slots: list[int], stream: Stream, results: Results) -> None:
            sizes = iter(stream.read(address(slots), np.empty(count, np.int64)).tolist())
            for k, output in enumerate(outputs):
                if FROM_DATA in output.shape:
                    results[k] = _late(output, sizes, stream)
                    slots[output.slot] = results[k].address

        return action

    def _repeat(self, step: Repeat) -> Action:
        actions = self._prepare(step.steps)

        def action(slots: list[int], stream: Stream, results: Results) -> None:
            for turn in range(step.times):
                slots[_TURN] = turn
                _run(actions, slots, stream, results)

        return action

    def _check_numbers(self, step: CheckNumbers) -> Action:
        actions, passed = self._prepare(step.steps), None

        def action(slots: list[int], stream: Stream, results: Results) -> None:
            nonlocal passed
            if (numbers := [slots[slot] for slot in step.slots]) != passed:
                _run(actions, slots, stream, results)
                passed = numbers

        return action


def _run(actions: Sequence[Action], slots: list[int], stream: Stream, results: Results) -> None:
    for action in actions:
        action(slots, stream, results)


def _late(output: Output, sizes: Any, stream: Stream) -> DeviceArray:
    shape = tuple([next(sizes) if size == FROM_DATA else size for size in output.shape])
    return empty(layout_of(shape, None, output.dtype), stream)


_PREPARERS: dict[type, Callable[[Replay, Any], Action]] = {
    Launch: Replay._launch,
    Clear: Replay._clear,
    Multiply: Replay._multiply,
    RefuseIf: Replay._refuse_if,
    Allocate: Replay._allocate,
    Repeat: Replay._repeat,
    CheckNumbers: Replay._check_numbers,
}
