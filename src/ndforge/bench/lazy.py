"""The libraries that workloads call. A worker imports only the one that it times."""

from importlib import import_module
from types import ModuleType
from typing import Any


def _lazy(name: str) -> Any:
    stand_in = ModuleType(name)

    def load(attribute: str) -> Any:
        # Kept, so that a timed call costs what it does on the real module.
        return vars(stand_in).setdefault(attribute, getattr(import_module(name), attribute))

    vars(stand_in)["__getattr__"] = load
    return stand_in


nf = _lazy("ndforge")
torch = _lazy("torch")
F = _lazy("torch.nn.functional")
jax = _lazy("jax")
jnp = _lazy("jax.numpy")
tf = _lazy("tensorflow")
onnx = _lazy("onnx")
numba = _lazy("numba")
numexpr = _lazy("numexpr")
special = _lazy("scipy.special")
linalg = _lazy("scipy.linalg")
ort = _lazy("onnxruntime")
