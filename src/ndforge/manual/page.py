"""An op's page, section by section."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from ndforge.docstring import LIBRARIES, Docstring, Peer, parsed, unwrapped
from ndforge.functions import signature
from ndforge.generate.kernels import typical
from ndforge.manual import accuracy
from ndforge.manual.blocks import WIDTH, Block, Code, Page, Prose, Table
from ndforge.manual.catalogue import other_names
from ndforge.manual.example import worked_example
from ndforge.manual.loops import loops_of
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import REQUIRED, Op, Parameter
from ndforge.testing.pairing import forward_of

_KINDS = {"tensor": "array", "tensors": "list of arrays", "scalar": "number"}


def page_of(op: Op, *, with_accuracy: bool = False) -> Page:
    doc = parsed(op)
    page: Page = {
        op.name: [Prose(doc.formula), *_description(doc)],
        "Arguments": _arguments(op),
        "Example": [Code(worked_example(op, doc.examples), "pycon")],
        "Reference loop": _loops(op),
        "In libnd4j": list(_libnd4j(op, doc)),
        "In other libraries": list(_peers(op, doc)),
    }
    return page | ({"Accuracy": _accuracy(op)} if with_accuracy else {})


def c_sources(op: Op, dtype: DType) -> list[Code]:
    """The kernels that one ordinary call compiles. Other modes of the op may use others."""
    if dtype not in op.dtypes:
        expected = ", ".join(map(str, op.dtypes))
        raise TypeError(f"{op.name} has no kernel for {dtype}; expected one of {expected}")
    kernels = typical(op, dtype)
    return [
        Code(kernel.source(), "c", f"{op.name} in {dtype}, kernel {k} of {len(kernels)}")
        for k, kernel in enumerate(kernels, start=1)
    ]


def _description(doc: Docstring) -> Iterator[Block]:
    """Indented lines are equations, and keep their layout."""
    for paragraph in doc.paragraphs:
        for is_indented, lines in groupby(paragraph.splitlines(), lambda line: line[:1] == " "):
            text = textwrap.dedent("\n".join(lines))
            yield Code(text, "text") if is_indented else Prose(unwrapped(text))


def _call(function: str, arguments: list[str]) -> Code:
    line = f"{function}({', '.join(arguments)})"
    if len(line) < WIDTH - 12:
        return Code(line)
    # Lines break only between arguments.
    joined = ", ".join(argument.replace(" ", "\0") for argument in arguments)
    lines = textwrap.fill(joined, WIDTH - 20, break_long_words=False).replace("\0", " ")
    return Code(f"{function}(\n{textwrap.indent(lines, '    ')},\n)")


def _accepted(parameter: Parameter) -> str:
    kind = parameter.kind
    if kind.is_index:
        return "array of integers"
    return _KINDS.get(kind.role) or f"`{re.sub(r'Literal.(.*).', lambda m: m[1], kind.hint)}`"


def _arguments(op: Op) -> list[Block]:
    written = [str(parameter) for parameter in signature(op).parameters.values()]
    if len(written) > len(op.positional):
        written.insert(len(op.positional), "*")
    rows: list[tuple[str, ...]] = [
        (f"`{p.name}`", _accepted(p), "required" if p.default is REQUIRED else f"`{p.default!r}`")
        for p in op.parameters.values()
    ]
    results = ", ".join(f"`{name}`" for name in op.outputs)
    if op.has_variadic_output:
        results = f"a tuple of arrays, {results}"
    elif len(op.outputs) > 1:
        results = f"a tuple of {results}"
        results += "" if op.keeps_tuple else ", or an array if only one is asked for"
    return [
        _call(f"nf.{op.name}", written),
        Table(("Argument", "Takes", "Default"), rows),
        Prose(results, "Returns"),
        Prose(", ".join(map(str, op.dtypes)), "Computes in"),
    ]


def _loops(op: Op) -> list[Block]:
    source, vocabulary = loops_of(op)
    path = op.loops.__module__.removeprefix("ndforge.").replace(".", "/")
    glossary = Table(("Calls", "For"), [(f"`{name}`", text) for name, text in vocabulary.items()])
    return [Code(f"# {path}.py\n{source}"), *([glossary] if vocabulary else [])]


def _libnd4j(op: Op, doc: Docstring) -> Iterator[Block]:
    convention = op.libnd4j
    lists = [f'"{convention.name}"', f"[{', '.join(convention.inputs.split())}]"]
    for label in ("t_args", "i_args", "b_args", "d_args"):
        if names := getattr(convention, label).split():
            lists.append(f"{label}=[{', '.join(names)}]")
    call = _call("nf.execute", lists)
    yield call._replace(language="text")
    marks = {"?": "`?` marks what may be left out.", "*": "`*` takes the rest of its list."}
    if legend := [text for mark, text in marks.items() if mark in call.source]:
        yield Prose(" ".join(legend))
    if names := other_names(op):
        yield Prose(", ".join(f"`{name}`" for name in names), "Also called")
    if convention.outputs:
        yield Prose(
            ", ".join(f"`{name}`" for name in convention.outputs.split()), "Order of results"
        )
    if differences := doc.on_libnd4j():
        yield Prose(" ".join(differences), "Differences")
    if inspect.isfunction(convention.adapt):
        yield Prose("`execute` turns libnd4j's conventions into the function's arguments:")
        yield Code(textwrap.dedent(inspect.getsource(convention.adapt)))


def _peers(op: Op, doc: Docstring) -> Iterator[Block]:
    forward, has_call = forward_of(op), False
    for library in LIBRARIES:
        if library == "TensorFlow" and library not in doc.peers:
            continue
        call, condition, note = doc.peers.get(library, Peer())
        words = call and f"`{call}`"
        if not call and forward and library == "PyTorch":
            call, inherited, _ = parsed(forward).peers.get(library, Peer())
            words = call and f"autograd through `{call}`"
            condition = " and ".join(filter(None, (inherited, condition)))
        has_call |= bool(call)
        words = (words or "no equivalent call") + (condition and f" if `{condition}`")
        yield Prose(f"{words}. {note}".strip(), library)
    if has_call:
        yield Prose("Arguments that a call does not mention have their defaults.")


def _accuracy(op: Op) -> list[Block]:
    rows: list[tuple[str, ...]] = []
    for dtype in accuracy.measured_dtypes(op):
        found = accuracy.measure(op, dtype)
        errors = ("exact", "exact")
        if op.identities:
            errors = ("judged by identities", f"{found.share:.0%}")
        elif found.ulps is not None:
            errors = (f"{found.ulps:,.0f} ULP", f"{found.share:.0%}")
        if found.failed_cases:
            errors = (f"{found.failed_cases} cases fail",) * 2
        rows.append((str(dtype), f"{found.elements:,}", *errors))
    return [
        Prose(
            f"The C backend against the correctly rounded result, on {accuracy.CASES} drawn cases "
            "for each dtype. The error in ULP is over the half with Gaussian data, and is large "
            "wherever terms cancel. The share of the derived bound is over them all, with huge, "
            "tiny and special values."
        ),
        Table(("Dtype", "Elements", "Worst error", "Worst share of the bound"), rows),
    ]
