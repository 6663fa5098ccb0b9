"""How each library takes its inputs, is called, and gives its results."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from ndforge.bench import graph
from ndforge.bench.lazy import jax, ort, tf, torch
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.operand import Array, as_array

OURS = "ndforge"


class Call(NamedTuple):
    """`function(*arguments)` does the job, and returns when the results are there."""

    function: Callable[..., Any]
    arguments: Sequence[Any]


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Library:
    """A library that works on NumPy arrays as they are."""

    needs: tuple[str, ...] = ()
    has_strides = True

    def __init__(self, name: str, title: str) -> None:
        self.name, self.title, self.package = name, title, name.partition(".")[0]

    def is_installed(self) -> bool:
        return all(map(find_spec, (self.package, *self.needs)))

    def version(self) -> str:
        return str(import_module(self.package).__version__)

    def use_every_core(self) -> None:
        """Most do so unasked."""

    def tensor(self, array: Array) -> Any:
        return array

    def shared(self, array: Array) -> Any:
        """A tensor on the array's own memory, if the library has such."""
        return self.tensor(array)

    def array(self, tensor: Any) -> Array:
        return np.asarray(tensor)

    def bind(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Call:
        return Call(function, list(map(self._native, inputs)))

    def _native(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._native, value))
        return self.tensor(value) if isinstance(value, np.ndarray) else value


class Torch(Library):
    def use_every_core(self) -> None:
        torch.set_num_threads(core_count())

    def bind(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Call:
        self.use_every_core()
        return super().bind(function, inputs)

    def tensor(self, array: Array) -> Any:
        # A clone has PyTorch's own alignment, and keeps a layout such as channels_last.
        return self.shared(array).clone()

    def shared(self, array: Array) -> Any:
        if array.dtype.name == "bfloat16":
            return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
        return torch.from_numpy(array)

    def array(self, tensor: Any) -> Array:
        return as_array(tensor.detach())


class TorchCompile(Torch):
    def bind(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Call:
        torch.compiler.reset()  # or other shapes would add to its guards, and end in eager mode
        return super().bind(torch.compile(function, fullgraph=True, dynamic=False), inputs)


class Jax(Library):
    def tensor(self, array: Array) -> Any:
        return jax.block_until_ready(jax.numpy.array(array))

    def bind(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Call:
        is_array = [isinstance(x, np.ndarray) for x in inputs]
        # JAX narrows 64-bit inputs unless told not to, and keeps its faster indices otherwise.
        is_wide = any(isinstance(x, np.ndarray) and x.itemsize == 8 for x in inputs)
        jax.config.update("jax_enable_x64", is_wide)

        def traced(*tensors: Any) -> Any:
            rest = iter(tensors)
            return function(*(next(rest) if is_array[k] else x for k, x in enumerate(inputs)))

        compiled = jax.jit(traced)
        tensors = [self.tensor(x) for x in inputs if isinstance(x, np.ndarray)]
        if isinstance(compiled(*tensors), tuple | list):
            return Call(lambda *tensors: jax.block_until_ready(compiled(*tensors)), tensors)
        return Call(lambda *tensors: compiled(*tensors).block_until_ready(), tensors)


class OnnxRuntime(Library):
    needs = ("onnx",)

    def bind(self, function: Any, inputs: Sequence[Any]) -> Call:
        # It reads C-order arrays in place, and would copy any other on every call.
        dense = [np.asarray(x, order="C") if isinstance(x, np.ndarray) else x for x in inputs]
        model = function.model if type(function) is graph.Finished else graph.trace(function, dense)
        options = ort.SessionOptions()
        options.intra_op_num_threads = core_count()
        session = ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        arrays = [x for x in dense if isinstance(x, np.ndarray)]
        feeds = {given.name: x for given, x in zip(session.get_inputs(), arrays, strict=True)}
        return Call(session.run, [[output.name for output in session.get_outputs()], feeds])


class TensorFlow(Library):
    has_strides = False

    def tensor(self, array: Array) -> Any:
        return tf.constant(array)


LIBRARIES = {
    library.name: library
    for library in (
        Library(OURS, "ndforge"),
        Library("numpy", "NumPy"),
        Torch("torch", "PyTorch"),
        Jax("jax", "JAX"),
        OnnxRuntime("onnxruntime", "ONNX Runtime"),
        TensorFlow("tensorflow", "TensorFlow"),
        Library("numexpr", "numexpr"),
        Library("numba", "Numba"),
        TorchCompile("torch.compile", "torch.compile"),
    )
}


def choose(names: Sequence[str] = ()) -> list[str]:
    """ndforge and the named libraries, or every one that is installed."""
    for name in names:
        if name not in LIBRARIES:
            hint = suggestion(name, LIBRARIES)
            raise ValueError(f"library is {name!r}; expected one of {', '.join(LIBRARIES)}{hint}")
        if not LIBRARIES[name].is_installed():
            packages = " ".join((LIBRARIES[name].package, *LIBRARIES[name].needs))
            raise ValueError(f"{name} is not installed; run: pip install {packages}")
    wanted = (OURS, *(names or LIBRARIES))
    return [name for name in LIBRARIES if name in wanted and LIBRARIES[name].is_installed()]
