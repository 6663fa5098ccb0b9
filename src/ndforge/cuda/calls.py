"""One call on a GPU: finds its device and stream, finds or makes its plan, and replays that."""

from collections.abc import Callable, Hashable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from ndforge.codegen.cuda.planner import plan_for_device
from ndforge.codegen.native.runtime import other_releases
from ndforge.codegen.plan.recipe import Recipe, recipe_of
from ndforge.cuda.arrays import DeviceArray, empty, layout_like, layout_of, upload
from ndforge.cuda.borrowing import READERS, Loan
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

_MOST_PLANS = 2048
_MOST_CONSTANT_BYTES = 1 << 18
_NUMBERS = (float, int, bool)

_plans: dict[Hashable, Replay] = {}
other_releases.insert(0, _plans.clear)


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
        given = data if out is None else [*data, *(out if type(out) in (tuple, list) else [out])]
        try:
            seen = [READERS[type(value)](value) for value in given]
        except INPUT_ERRORS as error:
            raise prefixed(self.name, error) from None
        stream, is_simple = None, True
        for value, array in zip(given, seen):  # noqa: B905 (it would cost a small call 3%)
            if array is None:
                is_simple = is_simple and type(value) in _NUMBERS
            else:
                stream = stream or array.stream
                if array.stream.handle != stream.handle or array.stream.device is not stream.device:
                    is_simple = False
                is_simple = is_simple and type(array.owner) is not Loan
        if stream is None and not is_asked:
            return None
        device = current_device() if stream is None else stream.device
        must_leave = device.enter()
        try:
            if stream is None:
                return self._for_host(statics, context, data, out, device.default_stream)
            if is_simple and out is None:
                return self._run(statics, context, data, seen, None, stream)
            results = self._in_order(statics, context, given, seen, len(data), out is not None)
            return results if out is None else given[len(data) :]
        except MemoryError as error:
            raise MemoryError(f"{self.name}: {error}") from None
        finally:
            if must_leave:
                device.leave()

    def _for_host(
        self, statics: Hashable, context: Any, data: list[Any], out: Any, stream: Stream
    ) -> list[Any]:
        """Copies NumPy's arrays there and back."""
        _, call = self._resolve(context, data)
        arrays = None if out is None else checked_out(self.name, out, call.outcome.outputs)
        seen = [None if type(x) in _NUMBERS else upload(as_array(x), stream) for x in data]
        targets = None if arrays is None else [_room_for(z, stream) for z in arrays]
        results = [z.to_numpy() for z in self._run(statics, context, data, seen, targets, stream)]
        for array, result in zip(arrays or (), results, strict=False):
            np.copyto(array, result)
        return arrays or results

    def _in_order(
        self,
        statics: Hashable,
        context: Any,
        given: list[Any],
        seen: list[Any],
        count: int,
        has_out: bool,
    ) -> list[Any]:
        """For arrays from several streams or libraries, lists among them, and `out`."""
        arrays = [array for array in seen if array]
        # The stream that the caller has chosen in another library comes first.
        stream = min(arrays, key=lambda x: type(x.owner) in (Block, Loan)).stream
        for k, (value, array) in enumerate(zip(given, seen, strict=True)):
            is_host_array = hasattr(value, "__dlpack__") and np.ndim(value) > 0 if not array else 0
            if array.stream.device is not stream.device if array else is_host_array or k >= count:
                place = array.stream.device if array else "the host"
                raise ValueError(
                    f"{self.name}: got arrays on {stream.device} and on {place}; "
                    "expected all of them, `out` included, on one device"
                )
            if not array and type(value) not in _NUMBERS:
                seen[k] = upload(self._checked(as_array, value), stream)

        others = {x.stream.handle: x.stream for x in arrays if x.stream.handle != stream.handle}
        for other in others.values():
            stream.wait_for(other)
        try:
            out = seen[count:] if has_out else None
            return self._run(statics, context, given[:count], seen[:count], out, stream)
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
        seen: list[Any],
        out: list[DeviceArray] | None,
        stream: Stream,
    ) -> list[Any]:
        """`seen` has a `DeviceArray` for each of `data`, or None for a Python number."""
        parts: list[Any] = [self, statics, stream.device]
        inputs = []
        for value, array in zip(data, seen):  # noqa: B905
            if array:
                inputs.append(array.address)
                parts += array.layout, array.address & 15
            else:
                inputs.append(value)
                # An integer's value is data, but which dtypes can hold it is part of the key.
                is_int = type(value) is int
                parts.append(
                    (max(value, ~value).bit_length(), value < 0) if is_int else type(value)
                )
        if out is not None:
            parts += len(out), *[(z.layout, z.address & 15, z.is_writable) for z in out]
        replay = _plans.get(key := tuple(parts)) or self._plan(
            key, context, data, seen, out, stream
        )

        if out is not None and (replay.has_late_outputs or self._overlaps(replay, seen, out)):
            results = self._run(statics, context, data, seen, None, stream)
            specs = [(z.shape, z.layout.dtype) for z in results]
            checked_out(self.name, [z.stand_in() for z in out], specs)
            for result, z in zip(results, out, strict=True):
                _CAST._run(z.dtype, z.dtype, [result], [result], [z], stream)
            return out
        try:
            return replay(inputs, out, stream)
        except InvalidData:
            pass
        copies = [x.to_numpy() if x else value for value, x in zip(data, seen, strict=True)]
        self._resolve(context, copies)[1].check_values()
        raise RuntimeError(f"{self.name}: the data changed while the op was reading it")

    def _plan(
        self,
        key: Hashable,
        context: Any,
        data: list[Any],
        seen: list[Any],
        out: list[DeviceArray] | None,
        stream: Stream,
    ) -> Replay:
        stand_ins = [self._checked(_aligned_stand_in, x) if x else None for x in seen + (out or [])]
        inputs = [value if x is None else x for value, x in zip(data, stand_ins, strict=False)]
        recipe, call = self._resolve(context, inputs)
        targets = None
        if out is not None:
            targets = checked_out(self.name, stand_ins[len(data) :], call.outcome.outputs)
        replay = Replay(plan_for_device(recipe, call, targets), stream)
        if replay.constant_bytes <= _MOST_CONSTANT_BYTES:
            if len(_plans) >= _MOST_PLANS:
                _plans.clear()
            _plans[key] = replay
        return replay

    def _overlaps(self, replay: Replay, inputs: Sequence[Any], out: list[DeviceArray]) -> bool:
        """Whether writing to `out` could spoil something that is still to be read."""
        if any(_spans_meet(a, b) for a, b in combinations(out, 2)):
            # These arrays are never read, and the check finds any element that two of them share.
            arrays = [z.layout.over(z.address, z) for z in out]
            checked_out(self.name, arrays, [(z.shape, z.layout.dtype) for z in out])
        return any(
            _spans_meet(x, z) and not (replay.works_in_place and _are_same_elements(x, z))
            for x in inputs
            if x
            for z in out
        )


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
