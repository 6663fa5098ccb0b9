"""Lets a family's Python write its kernel in a language other than C."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any, Protocol

from ndforge.codegen.trace.values import Value


class Dialect(Protocol):
    def function(
        self, name: str, inputs: Sequence[tuple[Value, str]], outputs: Sequence[tuple[Value, str]]
    ) -> str:
        """In place of `inline_function`."""

    def render(self, template: str, context: dict[str, Any]) -> str:
        """In place of `render`."""


dialect: ContextVar[Dialect | None] = ContextVar("ndforge.dialect", default=None)
"""None is C."""
