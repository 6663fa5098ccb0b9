"""The calls to other libraries that an op's docstring states, as things to run."""

import ast
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np

from ndforge.docstring import Peer, parsed
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import REQUIRED, Op

_MODULES = {
    "NumPy": {"scipy": "scipy"},
    "PyTorch": {"torch": "torch", "F": "torch.nn.functional"},
    "TensorFlow": {"tf": "tensorflow"},
}


class Equivalent:
    """False where the docstring states no call."""

    def __init__(self, op: Op, library: str, also_if: str = "") -> None:
        self.op, self.library = op, library
        self.call, condition, _ = parsed(op).peers.get(library, Peer())
        self.condition = " and ".join(f"({c})" for c in (condition, also_if) if c) or "True"

    def __bool__(self) -> bool:
        return bool(self.call)

    @cached_property
    def taken(self) -> list[str]:
        """The parameters that it speaks of or cannot do without. The others keep their defaults."""
        tree = ast.parse(f"({self.call}), ({self.condition})")
        mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        parameters = self.op.parameters.values()
        return [p.name for p in parameters if p.name in mentioned or p.default is REQUIRED]

    @cached_property
    def modules(self) -> dict[str, Any]:
        names = _MODULES[self.library]
        return {"np": np} | {name: import_module(module) for name, module in names.items()}

    def holds_for(self, arguments: Arguments) -> bool:
        return bool(eval(self.condition, {"np": np} | arguments))

    def narrowed(self, drawn: Arguments) -> Arguments | None:
        """Every argument of the nearest call that it speaks of, if that is valid."""
        arguments = {name: parameter.default for name, parameter in self.op.parameters.items()}
        arguments |= {name: drawn[name] for name in self.taken if name in drawn}
        try:
            self.op.resolve(arguments).check_values()
        except INPUT_ERRORS:  # the defaults do not suit the rest
            return None
        return arguments if self.holds_for(arguments) else None

    def __call__(self, arguments: Arguments) -> Any:
        """The tensors among `arguments` are the library's own."""
        return eval(self.call, self.modules | arguments)
