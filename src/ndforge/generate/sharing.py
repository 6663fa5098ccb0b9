"""Stores once what many kernels have in common, behind an #include."""

import re
from collections import Counter

from ndforge.codegen.native.sources import digest

_LOOPS = re.compile(r"^/\* Loops: (\w+) \*/\n.*?^/\* End of loops \*/\n", re.DOTALL | re.MULTILINE)


def shared(kernels: dict[str, str]) -> dict[str, str]:
    """The files for these kernels, which are named c/FOLDER/FILE."""
    first = {source: name for name, source in reversed(kernels.items())}
    uses = Counter(match[0] for source in first for match in _LOOPS.finditer(source))
    files = {}

    def moved_out(loops: re.Match[str]) -> str:
        if uses[loops[0]] == 1:
            return loops[0]
        name = f"c/loops/{loops[1]}.{digest(loops[0])[:8]}.h"
        files[name] = loops[0]
        return _include(name)

    for name, source in kernels.items():
        is_first = first[source] == name
        files[name] = _LOOPS.sub(moved_out, source) if is_first else _include(first[source])
    return files


def _include(name: str) -> str:
    return f'#include "../{name.removeprefix("c/")}"\n'
