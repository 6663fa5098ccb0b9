"""Stores once what many kernels have in common, behind an #include."""

import re
from collections import defaultdict
from itertools import groupby

from ndforge.codegen.native.sources import digest

_BETWEEN_PARAGRAPHS = re.compile(r"(?<=\n\n)(?=\S)")
_TRACED = re.compile(r"^INLINE .*\n    LET\(\d, \w+, v1, ", re.MULTILINE)
_FUNCTION = re.compile(r"^[A-Za-z].* \*?(?:STEP\()?(\w+)\)?\(.*\) \{", re.MULTILINE)
_SHORTEST_SHARED = 500


def shared(kernels: dict[str, str]) -> dict[str, str]:
    """The files for these kernels, which are named c/FOLDER/FILE.

    A run of paragraphs that the same kernels have becomes a header, named after its last function.
    An op's own arithmetic stays in its file.
    """
    first = {source: name for name, source in reversed(kernels.items())}
    users: defaultdict[str, set[str]] = defaultdict(set)
    for source, name in first.items():
        for paragraph in _BETWEEN_PARAGRAPHS.split(source):
            if not _TRACED.search(paragraph):
                users[paragraph].add(name)

    files = {name: _include(first[source]) for name, source in kernels.items()}
    for source, name in first.items():
        files[name] = ""
        for those, run in groupby(_BETWEEN_PARAGRAPHS.split(source), users.__getitem__):
            text = "".join(run)
            if len(those) > 1 and len(text) >= _SHORTEST_SHARED:
                title = ["shared", *_FUNCTION.findall(text)][-1]
                header = f"c/loops/{title}.{digest(text)[:8]}.h"
                files[header], text = text, _include(header)
            files[name] += text
    return files


def _include(name: str) -> str:
    return f'#include "../{name.removeprefix("c/")}"\n'
