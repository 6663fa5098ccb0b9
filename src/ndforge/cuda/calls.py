"""One call on a GPU: finds its device and stream, finds or makes its plan, and replays that."""

from collections.abc import Callable, Hashable
from itertools import combinations
from typing import Any, Literal, NoReturn

import numpy as np

from ndforge.codegen.cuda.planner import plan_for_device
from ndforge.codegen.native.runtime import gpu_shortcuts, other_releases
from ndforge.codegen.plan.recipe import Recipe, recipe_of
from ndforge.cuda.arrays import DeviceArray, empty, layout_like, layout_of, upload
from ndforge.cuda.borrowing import READERS, Loan, on_host
from ndforge.cuda.driver import Stream, current_device
from ndforge.cuda.memory import Block
from ndforge.cuda.replay import InvalidData, Replay
from ndforge.outputs import checked_out
from ndforge.reference.core.dtypes import from_numpy
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed
from ndforge.reference.core.op import Call
from ndforge.reference.core.operand import Array, as_array
from ndforge.registry import find

Resolve = Callable[[Any, list[Any]], tuple[Recipe, Call]]
"""Checks a call, given its `context` and its data, all as NumPy arrays and Python numbers."""

Shortcut = Callable[[list[Any]], list[Any] | None]
"""Gives the results for these addresses and numbers; or None, for the call to be made in full."""

_MOST_PLANS = 2048
_MOST_CONSTANT_BYTES = 1 << 18
_NUMBERS = (float, int, bool)

_plans: dict[Hashable, Replay] = {}
other_releases[:0] = _plans.clear, gpu_shortcuts.clear


class Caller:
    """Runs the calls of one function. `name` is for errors."""

    def __init__(self, name: str, resolve: Resolve) -> None:
        self.name, self._resolve = name, resolve

    def __call__(
        self, statics: Hashable, context: Any, data: list[Any], out: Any, is_asked: bool
    ) -> list[Any] | None:
        """The results; or None if nothing is on a GPU, unless the backend `is_asked` for.

        `statics` is all of the plan's key that `data`, in slot order, and `out` do not give.
        """
        key, inputs, data, stream, is_simple = self._read(statics, data)
        outs = [] if out is None else list(out) if type(out) in (tuple, list) else [out]
        targets = outs and self._read(statics, outs)[2]
        arrays = [] if stream and is_simple and not outs else _on_gpu([*data, *targets])
        if not (stream or arrays or is_asked):
            return None
        device = (
            stream.device if stream else arrays[0].stream.device if arrays else current_device()
        )
        must_leave = device.enter()
        try:
            if arrays:
                results = self._in_order(statics, context, data, targets, arrays)
                return outs or results
            if stream is None:
                return self._for_host(statics, context, data, out, device.default_stream)
            replay = _plans.get(key) or self._plan(key, context, data, [], stream)
            try:
                return replay(inputs, [], stream)
            except InvalidData:
                pass
            self._refuse(context, data)
        except MemoryError as error:
            raise MemoryError(f"{self.name}: {error}") from None
        finally:
            if must_leave:
                device.leave()

    def shortcut(self, statics: Hashable, data: list[Any]) -> Shortcut | Literal[False] | None:
        """None until such a call has been planned, and False if it takes more than a replay."""
        key, _, _, stream, is_simple = self._read(statics, data)
        if not (stream and is_simple):
            return False
        replay, device = _plans.get(key), stream.device
        if replay is None:
            return None

        # The runtime knows layouts by their addresses, so this keeps them alive through the key.
        def run(inputs: list[Any], _: object = key) -> list[Any] | None:
            must_leave = device.enter()
            try:
                return replay(inputs, [], stream)
            except (InvalidData, MemoryError):
                return None
            finally:
                if must_leave:
                    device.leave()

        return run

    def _read(
        self, statics: Hashable, given: list[Any]
    ) -> tuple[tuple[Any, ...], list[Any], list[Any], Stream | None, bool]:
        """The plan's key; what `Replay` takes; the values, with `DeviceArray`s for those on a GPU;
        the first such one's stream; and whether all are Python numbers or ready on that stream.
        """
        key: list[Any] = [self, statics]
        inputs, values, stream, is_simple = [], [], None, True
        for value in given:
            kind = type(value)
            try:
                array = value if kind is DeviceArray else READERS[kind](value)
            except INPUT_ERRORS as error:
                raise prefixed(self.name, error) from None
            if array is None:
                is_simple = is_simple and kind in _NUMBERS
                # An integer's value is data, but which dtypes can hold it is part of the key.
                key.append((max(value, ~value).bit_length(), value < 0) if kind is int else kind)
                inputs.append(value)
                values.append(value)
                continue
            own, address = array.stream, array.address
            if stream is None:
                stream = own
            if own is not stream and (own.handle, own.device) != (stream.handle, stream.device):
                is_simple = False
            is_simple = is_simple and type(array.owner) is not Loan
            key += array.layout, address & 15, own.device
            inputs.append(address)
            values.append(array)
        return tuple(key), inputs, values, stream, is_simple

    def _for_host(
        self, statics: Hashable, context: Any, data: list[Any], out: Any, stream: Stream
    ) -> list[Any]:
        """Copies NumPy's arrays there and back."""
        _, call = self._resolve(context, data)
        arrays = [] if out is None else checked_out(self.name, out, call.outcome.outputs)
        data = [x if type(x) in _NUMBERS else upload(as_array(x), stream) for x in data]
        targets = [_room_for(z, stream) for z in arrays]
        results = [z.to_numpy() for z in self._run(statics, context, data, targets, stream)]
        for array, result in zip(arrays, results, strict=False):
            np.copyto(array, result)
        return arrays or results

    def _in_order(
        self,
        statics: Hashable,
        context: Any,
        data: list[Any],
        out: list[Any],
        arrays: list[DeviceArray],
    ) -> list[Any]:
        """For `arrays` from several streams or libraries, lists among the data, and `out`."""
        device = arrays[0].stream.device
        strays = [str(x.stream.device) for x in arrays if x.stream.device is not device]
        if any(map(_is_host_array, data)) or len(_on_gpu(out)) < len(out):
            strays.append("the host")
        if strays:
            raise ValueError(
                f"{self.name}: got arrays on {device} and on {strays[0]}; "
                "expected all of them, `out` included, on one device"
            )
        # The stream that the caller has chosen in another library comes first.
        stream = min(arrays, key=lambda x: type(x.owner) in (Block, Loan)).stream
        data = [
            x if type(x) in (DeviceArray, *_NUMBERS) else upload(self._checked(as_array, x), stream)
            for x in data
        ]
        others = {x.stream.handle: x.stream for x in arrays if x.stream.handle != stream.handle}
        for other in others.values():
            stream.wait_for(other)
        try:
            return self._run(statics, context, data, out, stream)
        finally:
            # Their own streams may now reuse the inputs' memory, and read the outputs.
            for other in others.values():
                other.wait_for(stream)
            if any(type(x.owner) is Loan for x in arrays):
                stream.synchronize()

    def _checked(self, read: Callable[[Any], Array], value: Any) -> Array:
        try:
            from_numpy((array := read(value)).dtype)
        except INPUT_ERRORS as error:
            raise prefixed(self.name, error) from None
        return array

    def _run(
        self,
        statics: Hashable,
        context: Any,
        data: list[Any],
        out: list[DeviceArray],
        stream: Stream,
    ) -> list[Any]:
        """`data` is `DeviceArray`s and Python numbers, all ready on the stream."""
        key, inputs, *_ = self._read(statics, data)
        key += stream.device, *[(z.layout, z.address & 15, z.is_writable) for z in out]
        replay = _plans.get(key) or self._plan(key, context, data, out, stream)
        if out and (replay.has_late_outputs or self._overlaps(replay, _on_gpu(data), out)):
            results = self._run(statics, context, data, [], stream)
            specs = [(z.shape, z.layout.dtype) for z in results]
            checked_out(self.name, [z.stand_in() for z in out], specs)
            for result, z in zip(results, out, strict=True):
                _CAST._run(z.dtype, z.dtype, [result], [z], stream)
            return out
        try:
            return replay(inputs, out, stream)
        except InvalidData:
            pass
        self._refuse(context, data)

    def _refuse(self, context: Any, data: list[Any]) -> NoReturn:
        """For data that a kernel found invalid."""
        self._resolve(context, list(map(on_host, data)))[1].check_values()
        raise RuntimeError(f"{self.name}: the data changed while the op was reading it")

    def _plan(
        self, key: Hashable, context: Any, data: list[Any], out: list[DeviceArray], stream: Stream
    ) -> Replay:
        inputs, targets = (
            [x if type(x) in _NUMBERS else self._checked(_aligned_stand_in, x) for x in values]
            for values in (data, out)
        )
        recipe, call = self._resolve(context, inputs)
        checked = checked_out(self.name, targets, call.outcome.outputs) if out else None
        replay = Replay(plan_for_device(recipe, call, checked), stream)
        if replay.constant_bytes <= _MOST_CONSTANT_BYTES:
            if len(_plans) >= _MOST_PLANS:
                _plans.clear()
            _plans[key] = replay
        return replay

    def _overlaps(self, replay: Replay, inputs: list[DeviceArray], out: list[DeviceArray]) -> bool:
        """Whether writing to `out` could spoil something that is still to be read."""
        if any(_spans_meet(a, b) for a, b in combinations(out, 2)):
            # These arrays are never read, and the check finds any element that two of them share.
            arrays = [z.layout.over(z.address, z) for z in out]
            checked_out(self.name, arrays, [(z.shape, z.layout.dtype) for z in out])
        return any(
            _spans_meet(x, z) and not (replay.works_in_place and _are_same_elements(x, z))
            for x in inputs
            for z in out
        )


def _on_gpu(values: list[Any]) -> list[DeviceArray]:
    return [value for value in values if type(value) is DeviceArray]


def _is_host_array(value: Any) -> bool:
    """As against a number or a list, which nobody has chosen a device for."""
    return type(value) is not DeviceArray and hasattr(value, "__dlpack__") and np.ndim(value) > 0


def _room_for(array: Array, stream: Stream) -> DeviceArray:
    return empty(
        layout_like(array) or layout_of(array.shape, None, from_numpy(array.dtype)), stream
    )


def _aligned_stand_in(array: DeviceArray) -> Array:
    if not (stand_in := array.stand_in()).flags.aligned:
        raise ValueError(f"got a device array that is not aligned for its dtype, {array.dtype}")
    return stand_in


def _spans_meet(a: DeviceArray, b: DeviceArray) -> bool:
    start = max(a.address + a.layout.low, b.address + b.layout.low)
    return start < min(a.address + a.layout.high, b.address + b.layout.high)


def _are_same_elements(a: DeviceArray, b: DeviceArray) -> bool:
    places = [(x.address, x.shape, x.strides, x.layout.dtype.size) for x in (a, b)]
    return places[0] == places[1]


def _resolve_cast(dtype: Any, data: list[Any]) -> tuple[Recipe, Call]:
    return recipe_of("cast"), find("cast").resolve({"x": data[0], "dtype": dtype})


_CAST = Caller("cast", _resolve_cast)
