"""Lists and searches the ops."""

import re
from collections.abc import Sequence

from ndforge.reference.core.errors import suggestion
from ndforge.reference.core.op import Op
from ndforge.registry import all_ops


def other_names(op: Op) -> list[str]:
    """libnd4j's name and synonyms, where they are not the function's."""
    names = dict.fromkeys((op.libnd4j.name, *op.libnd4j.synonyms.split()))
    return [name for name in names if name != op.name]


def by_family() -> dict[str, list[Op]]:
    families: dict[str, list[Op]] = {}
    for op in sorted(all_ops(), key=lambda op: (op.family, op.name)):
        families.setdefault(op.family, []).append(op)
    return families


def search(words: Sequence[str] = (), family: str | None = None) -> list[Op]:
    """The ops that match every word: first by a whole name, then by part of one, then by text."""
    families = by_family()
    if family is not None and family not in families:
        hint = suggestion(family, families)
        raise ValueError(
            f"there is no family {family!r}; expected one of {', '.join(families)}{hint}"
        )
    ops = families[family] if family else [op for ops in families.values() for op in ops]
    words = " ".join(words).split()
    scores = {op: [_score(op, word) for word in words] for op in ops}
    return sorted((op for op in ops if all(scores[op])), key=lambda op: -sum(scores[op]))


def _score(op: Op, word: str) -> int:
    names = [_folded(name) for name in (op.name, *other_names(op))]
    if _folded(word) in names:
        return 4
    if _folded(word) and any(_folded(word) in name for name in names):
        return 2
    # Examples are left out, or every op would match "array".
    text = f"{op.family} {op.doc.partition('>>>')[0]}"
    return bool(re.search(rf"(?<![a-z]){re.escape(word.lower())}", text.lower()))


def _folded(name: str) -> str:
    """MaxPool2D, max_pool2d and maxpool2d are one name."""
    return re.sub("[_-]", "", name.lower())
