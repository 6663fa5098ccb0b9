"""The op index, which lets `import ndforge` load no op that it does not use."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ndforge.codegen.plan.recipe import Recipe
from ndforge.reference.core.op import Op


def _modules(package: str, pattern: str) -> Iterator[tuple[str, ModuleType]]:
    root = Path(import_module(package).__path__[0])
    for path in sorted(root.glob(pattern)):
        name = ".".join(path.relative_to(root).with_suffix("").parts)
        if not path.name.startswith("_") and not name.startswith("core."):
            yield name, import_module(f"{package}.{name}")


def defined_ops() -> dict[str, Op]:
    """Every op under reference/, found by reading the folders and not the index."""
    ops = [
        value
        for _, module in _modules("ndforge.reference", "*/*.py")
        for value in vars(module).values()
        if isinstance(value, Op) and value.loops.__module__ == module.__name__
    ]
    return {op.name: op for op in sorted(ops, key=lambda op: op.name)}


@cache
def defined_recipes() -> dict[str, Recipe]:
    return {
        name: value
        for _, module in _modules("ndforge.codegen.recipes", "**/*.py")
        for name, value in vars(module).items()
        if isinstance(value, Recipe) and value.function.__module__ == module.__name__
    }


def _table(name: str, comment: str, entries: dict[str, str]) -> str:
    rows = "".join(f'    "{key}": "{value}",\n' for key, value in sorted(entries.items()))
    return f"\n# {comment}\n{name}: dict[str, str] = {{\n{rows}}}\n"


def index_source() -> str:
    ops = defined_ops()
    definitions = {
        name: op.loops.__module__.removeprefix("ndforge.reference.") for name, op in ops.items()
    }
    recipes = {
        name: recipe.function.__module__.removeprefix("ndforge.codegen.recipes.")
        for name, recipe in defined_recipes().items()
    }
    for name in ops.keys() ^ recipes.keys():
        raise ValueError(f"{name} has no {'recipe' if name in ops else 'definition'}")
    aliases = {
        alias: name
        for name, op in ops.items()
        for alias in (op.libnd4j.name, *op.libnd4j.synonyms.split())
        if alias != name
    }
    return (
        '"""Where each op is. Written by `ndforge generate`; do not edit."""\n'
        + _table("DEFINITIONS", "The module under reference/.", definitions)
        + _table("RECIPES", "The module under codegen/recipes/.", recipes)
        + _table("ALIASES", "libnd4j's names and synonyms.", aliases)
    )
