"""What a page is made of. Each block writes itself for a terminal and as Markdown."""

import re
import textwrap
from typing import NamedTuple, TypeAlias

WIDTH = 100


def escaped(text: str) -> str:
    """Markdown in which only `code` is markup, since formulas are full of *, _, [ and <."""
    parts = re.split("(`[^`]+`)", text)
    parts[::2] = [re.sub(r"[\\`*_\[\]<>#|&~${}+-]", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


class Prose(NamedTuple):
    words: str
    label: str = ""

    def text(self) -> str:
        label = self.label and f"{self.label}: "
        return textwrap.fill(
            label + self.words,
            WIDTH - 2,
            subsequent_indent="  " * bool(label),
            break_on_hyphens=False,
        )

    def markdown(self) -> str:
        return (self.label and f"**{self.label}:** ") + escaped(self.words)


class Code(NamedTuple):
    source: str
    language: str = "python"
    folded_as: str = ""
    """On the site, it is hidden behind this title, and from the search."""

    def text(self) -> str:
        return self.source.rstrip()

    def markdown(self) -> str:
        if not self.folded_as:
            return f"````{self.language}\n{self.text()}\n````"
        block = f"````{{code-block}} {self.language}\n:class: no-search\n\n{self.text()}\n````"
        return f"<details><summary>{self.folded_as}</summary>\n\n{block}\n\n</details>"


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]

    def text(self) -> str:
        rows = [[cell.replace("`", "") for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def markdown(self) -> str:
        rows = [[re.sub(r"(?<!\\)\|", r"\\|", escaped(cell)) for cell in row] for row in self.rows]
        lines = [self.header, ["---"] * len(self.header), *rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


Block: TypeAlias = Prose | Code | Table
Page: TypeAlias = dict[str, list[Block]]
"""The blocks under each heading. The first heading is the title."""


def as_text(page: Page) -> str:
    return "\n\n".join(
        heading + "\n" + textwrap.indent("\n\n".join(block.text() for block in blocks), "  ")
        for heading, blocks in page.items()
    )


def as_markdown(page: Page) -> str:
    parts = []
    for k, (heading, blocks) in enumerate(page.items()):
        parts += [f"{'##' if k else '#'} {escaped(heading)}", *(b.markdown() for b in blocks)]
    return "\n\n".join(parts) + "\n"
