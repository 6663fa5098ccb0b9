"""Renders the Jinja templates."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ndforge.codegen.native.sources import TEMPLATES
from ndforge.codegen.source.emit import c_type, vector_type


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(c_type=c_type, vector_type=vector_type)
    return environment


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)
