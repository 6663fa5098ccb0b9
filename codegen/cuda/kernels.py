"""A family's kernel in CUDA: its own Python traces it, and a template of the same name follows."""

from functools import cache
from typing import Any, NamedTuple

from ndforge.codegen.cuda.emit import Named, device_function, single, stored_type, value_type
from ndforge.codegen.cuda.geometry import THREADS
from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.source import templates
from ndforge.codegen.source.dialect import dialect


class Traced(NamedTuple):
    family: str
    """The C template's name, without its endings."""
    context: dict[str, Any]
    """What that template would be given, with its functions in CUDA."""


class _Tracer:
    def __init__(self) -> None:
        self.traced = Traced("", {})

    def function(self, name: str, inputs: Named, outputs: Named) -> str:
        return device_function(name, inputs, outputs)

    def render(self, template: str, context: dict[str, Any]) -> str:
        self.traced = Traced(template.removesuffix(".c.j2"), context)
        return ""


@cache
def traced(kernel: Kernel) -> Traced:
    token = dialect.set(tracer := _Tracer())
    try:
        kernel.source()
    finally:
        dialect.reset(token)
    return tracer.traced


def render(template: str, /, **context: Any) -> str:
    """Blocks have the ordinary number of `threads`, unless the context says otherwise."""
    templates.environment().filters.update(stored=stored_type, value=value_type, single=single)
    return templates.render(f"cuda/{template}.cu.j2", **{"threads": THREADS} | context)


def _translate(kernel: Kernel, form: tuple[tuple[str, Any], ...]) -> str:
    family, context = traced(kernel)
    return render(family, **context | dict(form))


def translated(kernel: Kernel, **form: Any) -> Kernel:
    """The CUDA counterpart of a C kernel. `form` is more context for its template."""
    return Kernel(_translate, (kernel, tuple(form.items())))


def _write(template: str, context: tuple[tuple[str, Any], ...]) -> str:
    return render(template, **dict(context))


def from_template(template: str, /, **context: Any) -> Kernel:
    """A kernel with no traced arithmetic, and no counterpart in C."""
    return Kernel(_write, (template, tuple(context.items())))
