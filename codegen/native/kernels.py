"""Kernels: how each is named, and how its name becomes code in memory."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from ndforge.codegen.native import cache
from ndforge.codegen.native.runtime import instruction_set, load_kernel
from ndforge.codegen.native.sources import digest, headers_digest, package_digest
from ndforge.codegen.native.threads import get_num_threads
from ndforge.reference.core.dtypes import DType


class Kernel(NamedTuple):
    """The C that `write(*arguments)` returns, which defines the symbol `kernel`.

    Arguments are dtypes, plain values, module-level functions, and tuples of these. Nothing else
    may affect the source, since the cache finds a kernel by these alone.
    """

    write: Callable[..., str]
    arguments: tuple[Hashable, ...]

    def source(self) -> str:
        return self.write(*self.arguments)

    def name(self) -> str:
        return spell(tuple(self))


def spell(part: Any) -> str:
    if isinstance(part, tuple):
        return f"({', '.join(map(spell, part))})"
    if part is None or isinstance(part, DType | str | int | float):
        return repr(part)
    if "<" in part.__qualname__:
        raise TypeError(f"{part.__qualname__} cannot name a kernel; define it at module level")
    return f"{part.__module__}.{part.__qualname__}"


def _entry(kernel: Kernel) -> str:
    return digest(package_digest(), kernel.name(), instruction_set())


def build(kernel: Kernel) -> str:
    """The path of the kernel's binary, compiled now if the cache lacks it."""
    target, by_name = instruction_set(), _entry(kernel)
    if found := cache.find(by_name):
        return str(found)

    from ndforge.codegen.native import compiler

    command = compiler.command(target)
    source = kernel.source()
    by_source = digest(
        source, headers_digest(), compiler.version(compiler.find_compiler()), *command
    )
    found = cache.find(by_source)
    binary = found.read_bytes() if found else compiler.compile_kernel(source, target)
    return str(cache.publish(binary, by_source, by_name))


def build_all(kernels: Iterable[Kernel]) -> Iterator[str]:
    """As `build`, with a compiler on each core."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(get_num_threads()) as compilers:
        yield from compilers.map(build, kernels)


class Linker(dict[Any, int]):
    """The address of each kernel, by the kernel or by a plain tuple equal to it."""

    def __missing__(self, kernel: Any) -> int:
        address = self[kernel] = load_kernel(build(Kernel(*kernel)))
        return address

    def prepare(self, kernels: Iterable[Kernel]) -> None:
        """Fill the cache with the kernels that will be needed, side by side if several."""
        missing = [k for k in kernels if k not in self and not cache.find(_entry(k))]
        if len(missing) > 1:
            list(build_all(missing))


class Collector(Linker):
    """Notes which kernels a plan needs, and builds none."""

    def __missing__(self, kernel: Any) -> int:
        return self.setdefault(Kernel(*kernel), 0)


LOADED = Linker()
