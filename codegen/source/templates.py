"""Renders the Jinja templates."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ndforge.codegen.native.sources import TEMPLATES
from ndforge.codegen.source.dialect import dialect
from ndforge.codegen.source.emit import c_type, vector_type


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters.update(c_type=c_type, vector_type=vector_type)
    return made


def render(template: str, /, **context: Any) -> str:
    if other := dialect.get():
        return other.render(template, context)
    return environment().get_template(template).render(context)
