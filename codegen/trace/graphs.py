"""Going through an expression graph. A user's may be deeper than Python can recurse."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from ndforge.codegen.trace.values import Value


def walk(roots: Iterable[Value], stop: Container[int] = (), rare: bool = True) -> Iterator[Value]:
    """Each value behind `roots` once, after its operands.

    Does not look behind the values whose ids are in `stop`, nor, unless `rare`, into rare branches.
    """
    seen = set()
    path: list[Value] = []
    waiting = [iter(roots)]
    while waiting:
        value = next(waiting[-1], None)
        if value is None:
            waiting.pop()
            if path:
                yield path.pop()
        elif id(value) not in seen:
            seen.add(id(value))
            skips_branch = value.operation == "rarely" and not rare
            path.append(value)
            waiting.append(iter(() if id(value) in stop else value.operands[:: 1 + skips_branch]))


def substitute(roots: Sequence[Value], changes: Mapping[int, Value]) -> list[Value]:
    """The same expressions, with other values in place of those whose ids are in `changes`."""
    made = dict(changes)
    for old in walk(roots, changes):
        if id(old) not in changes and any(id(x) in made for x in old.operands):
            operands = [made.get(id(x), x) for x in old.operands]
            level = old.level if old.operation in ("reduce", "spread") else None
            made[id(old)] = Value(
                old.operation, old.dtype, *operands, detail=old.detail, level=level
            )
    return [made.get(id(root), root) for root in roots]
