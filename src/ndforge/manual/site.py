"""Lays out the site's sources for Sphinx: the manual as it is, and a page for each op.

python -m ndforge.manual.site CHECKOUT FOLDER
"""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from ndforge.docstring import parsed
from ndforge.manual.blocks import Prose, as_markdown, escaped
from ndforge.manual.catalogue import by_family, other_names
from ndforge.manual.page import c_sources, page_of
from ndforge.reference.core.op import Op
from ndforge.registry import all_ops, find
from ndforge.testing.pairing import forward_of

_LINK = re.compile(r"\[(?P<text>[^]]+)\]\((?![a-z]+:)(?P<path>[^)#\s]+)(?P<anchor>#[^)]*)?\)")
_NOT_SEARCHED = "---\nno-search: true\n---\n"
"""Lists of ops would come up in every search, ahead of the ops."""


def op_page(name: str) -> str:
    op = find(name)
    page = page_of(op, with_accuracy=True)
    if sources := c_sources(op, op.dtypes[0]):
        command = f"`ndforge explain {op.name} --c DTYPE`"
        page["Generated C"] = [
            Prose(f"For one ordinary call. {command} prints it for any dtype."),
            *sources,
        ]
    forward = forward_of(op)
    related = [forward] if forward else [other for other in all_ops() if forward_of(other) is op]
    links = [f"[`{other.name}`](../{other.family}/{other.name}.md)" for other in related]
    see_also = f"See also {', '.join(links)}.\n\n" if links else ""
    return as_markdown(page).replace("## Arguments", f"{see_also}## Arguments", 1)


def _contents(pages: Iterable[str], caption: str = "") -> str:
    options = ":hidden:\n" + (caption and f":caption: {caption}\n")
    return f"\n```{{toctree}}\n{options}\n" + "".join(f"{page}\n" for page in pages) + "```\n"


def _table(ops: list[Op], folder: str) -> str:
    rows = [
        f"| [`{op.name}`]({folder}{op.name}.md) | {escaped(parsed(op).formula)} "
        f"| {escaped(', '.join(other_names(op)))} |\n"
        for op in ops
    ]
    return "| Op | Gives | Also called |\n|---|---|---|\n" + "".join(rows)


def listings(families: dict[str, list[Op]]) -> Iterator[tuple[str, str]]:
    sections = (f"## {name}\n\n{_table(ops, f'{name}/')}" for name, ops in families.items())
    yield "ops/index.md", f"{_NOT_SEARCHED}# All ops\n\n" + "\n".join(sections)
    for family, ops in families.items():
        contents = _contents(op.name for op in ops)
        yield f"ops/{family}/index.md", f"{_NOT_SEARCHED}# {family}\n\n{_table(ops, '')}{contents}"


def manual_files(checkout: Path) -> list[Path]:
    """README.md, then what it links to in its order, the rest of docs/, and what those link to."""
    files = [checkout / "README.md"]
    for file in files:  # grows as it goes
        links = _LINK.finditer(file.read_text("utf-8")) if file.suffix == ".md" else []
        linked = [(file.parent / link["path"]).resolve() for link in links]
        for other in (*linked, *sorted(checkout.glob("docs/*.md"))):
            if other.is_file() and other.is_relative_to(checkout) and other not in files:
                files.append(other)
    return files


def _relinked(file: Path, checkout: Path) -> str:
    """On the site, README.md is the front page, and a folder is no page at all."""

    def relink(link: re.Match[str]) -> str:
        target = (file.parent / link["path"]).resolve()
        if target == checkout / "README.md":
            return link[0].replace(f"({link['path']}", f"({Path(link['path']).with_stem('index')}")
        return link["text"] if target.is_dir() else link[0]

    return _LINK.sub(relink, file.read_text("utf-8"))


def write_manual(checkout: Path, folder: Path, families: dict[str, list[Op]]) -> None:
    """Files keep their places, so that their links to each other hold."""
    names = [file.relative_to(checkout) for file in manual_files(checkout)]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.suffix == ".md":
            (folder / name).write_text(_relinked(checkout / name, checkout), "utf-8")
        else:
            shutil.copyfile(checkout / name, folder / name)
    pages = [name.with_suffix("").as_posix() for name in names[1:] if name.suffix == ".md"]
    front = (folder / "README.md").rename(folder / "index.md").read_text("utf-8") or "# ndforge\n"
    front += _contents(pages, "Manual")
    front += _contents(["ops/index", *(f"ops/{family}/index" for family in families)], "Ops")
    for path, text in (("index.md", front), *listings(families)):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")


def write(checkout: Path, folder: Path) -> None:
    write_manual(checkout.resolve(), folder, by_family())
    ops = all_ops()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        pages = pool.map(op_page, [op.name for op in ops])
        for done, (op, text) in enumerate(zip(ops, pages, strict=True), start=1):
            (folder / f"ops/{op.family}/{op.name}.md").write_text(text, "utf-8")
            print(f"measured {op.name} ({done}/{len(ops)})", file=sys.stderr)


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
