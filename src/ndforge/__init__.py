"""libnd4j's tensor ops on NumPy arrays: study them, run them fast, and check your own kernels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ndforge.backends import use_backend
from ndforge.generated.index import DEFINITIONS
from ndforge.libnd4j import execute, legacy_empty, output_shapes

__version__ = "0.1.0"

_SUBMODULES = ("shape_info", "testing")

if TYPE_CHECKING:
    from ndforge import shape_info as shape_info
    from ndforge import testing as testing
    from ndforge.generated.functions import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Ops are loaded when they are first used."""
        from ndforge.functions import function
        from ndforge.reference.core.errors import suggestion
        from ndforge.registry import python_name

        if name in _SUBMODULES:
            return import_module(f"ndforge.{name}")
        if name not in DEFINITIONS:
            hint = suggestion(python_name(name) or name, __dir__())
            raise AttributeError(f"module 'ndforge' has no attribute {name!r}{hint}")
        return globals().setdefault(name, function(name))

    def __dir__() -> list[str]:
        return sorted({*__all__, *DEFINITIONS, *_SUBMODULES})


__all__ = ["execute", "legacy_empty", "output_shapes", "use_backend"]
