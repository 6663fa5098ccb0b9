"""libnd4j's tensor ops on NumPy arrays: study them, run them fast, and check your own kernels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ndforge.backends import use_backend as use_backend
from ndforge.codegen.native.runtime import release_memory as release_memory
from ndforge.codegen.native.threads import get_num_threads as get_num_threads
from ndforge.codegen.native.threads import set_num_threads as set_num_threads
from ndforge.generated.index import DEFINITIONS
from ndforge.libnd4j import execute as execute
from ndforge.libnd4j import legacy_empty as legacy_empty
from ndforge.libnd4j import output_shapes as output_shapes

__version__ = "0.4.0"

_FUNCTIONS = (
    "execute",
    "explain",
    "fuse",
    "get_num_threads",
    "legacy_empty",
    "output_shapes",
    "release_memory",
    "set_num_threads",
    "use_backend",
)
_SUBMODULES = ("cuda", "shape_info", "testing")

if TYPE_CHECKING:
    from ndforge import cuda as cuda
    from ndforge import shape_info as shape_info
    from ndforge import testing as testing
    from ndforge.fusion import fuse as fuse
    from ndforge.generated.functions import *  # noqa: F403
    from ndforge.ndarray import NDArray as NDArray
    from ndforge.study import explain as explain
else:

    def __getattr__(name: str) -> Any:
        """Ops are loaded when they are first used."""
        from ndforge.functions import function
        from ndforge.reference.core.errors import suggestion
        from ndforge.registry import python_name

        if name in _SUBMODULES:
            return import_module(f"ndforge.{name}")
        if name == "NDArray":
            return globals().setdefault(name, import_module("ndforge.ndarray").NDArray)
        if name == "fuse":
            return import_module("ndforge.fusion").fuse
        if name == "explain":
            return import_module("ndforge.study").explain
        if name not in DEFINITIONS:
            hint = suggestion(python_name(name) or name, __dir__())
            raise AttributeError(f"module 'ndforge' has no attribute {name!r}{hint}")
        return globals().setdefault(name, function(name))

    def __dir__() -> list[str]:
        return sorted({*_FUNCTIONS, *DEFINITIONS, *_SUBMODULES, "NDArray"})
