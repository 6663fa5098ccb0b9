"""Hands NumPy arrays to another framework's function, and takes its results back."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

import numpy as np

from ndforge.reference.core.dtypes import BFLOAT16
from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.operand import Array, as_array


class NumPy:
    takes_out = True
    flushes_subnormals = False

    def signature(self, function: Callable[..., Any]) -> inspect.Signature:
        return inspect.signature(function)

    def nearest(self, layout: Layout) -> Layout:
        """The closest layout that the framework's tensors can have."""
        return layout

    def tensor(self, array: Array) -> Any:
        return array

    def dtype(self, name: str) -> Any:
        return BFLOAT16.numpy if name == "bfloat16" else np.dtype(name)

    def array(self, result: Any) -> Array:
        return as_array(result)

    def context(self) -> AbstractContextManager[Any]:
        return nullcontext()


class Torch(NumPy):
    """Tensors share the arrays' memory, so stray writes are seen."""

    def __init__(self) -> None:
        self._torch: Any = import_module("torch")

    def signature(self, function: Callable[..., Any]) -> inspect.Signature:
        if inspect.isbuiltin(function):  # these have none, but PyTorch keeps a stand-in for each
            function = self._torch.overrides.get_testing_overrides().get(function, function)
        return inspect.signature(function)

    def nearest(self, layout: Layout) -> Layout:
        return Layout(layout.order, tuple(map(abs, layout.steps)))

    def tensor(self, array: Array) -> Any:
        if array.dtype.name == "bfloat16":
            return self._torch.from_numpy(array.view(np.int16)).view(self._torch.bfloat16)
        return self._torch.from_numpy(array)

    def dtype(self, name: str) -> Any:
        return getattr(self._torch, name)

    def array(self, result: Any) -> Array:
        return as_array(self._torch.as_tensor(result).detach().cpu())


class Jax(NumPy):
    takes_out = False
    flushes_subnormals = True

    def __init__(self) -> None:
        self._jax: Any = import_module("jax")

    def nearest(self, layout: Layout) -> Layout:
        return Layout()

    def tensor(self, array: Array) -> Any:
        return self._jax.numpy.array(array)

    def array(self, result: Any) -> Array:
        return np.asarray(result)

    def context(self) -> AbstractContextManager[Any]:
        """Without it, JAX narrows 64-bit arrays silently."""
        wide: AbstractContextManager[Any] = self._jax.enable_x64(True)
        return wide


FRAMEWORKS = {"numpy": NumPy, "torch": Torch, "jax": Jax}


def framework_called(name: str) -> type[NumPy]:
    if name not in FRAMEWORKS:
        hint = suggestion(str(name), FRAMEWORKS)
        raise ValueError(f"framework is {name!r}; expected one of {', '.join(FRAMEWORKS)}{hint}")
    return FRAMEWORKS[name]
