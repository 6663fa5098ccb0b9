"""Runs `nf.testing.check` on the NumPy and PyTorch calls that the ops' docstrings state.

    python -m benchmarks.check_peers [OP ...] [--dtype DTYPE] [--seed N] [--cases N]

For a call that fails, it prints a shrunk case for each kind of values that it fails on.
"""

import argparse
import inspect
from collections import Counter
from typing import Any

import numpy as np

import ndforge as nf
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.op import Op
from ndforge.registry import all_ops, find
from ndforge.testing.checker import CASES, Report
from ndforge.testing.domain import KINDS
from ndforge.testing.equivalents import Equivalent

FRAMEWORKS = {"NumPy": "numpy", "PyTorch": "torch"}


def check_peer(op: Op, library: str, dtype: str, **options: Any) -> Report:
    """Promotion differs between libraries, so every float input is an array of one dtype."""
    stated = Equivalent(op, library)

    def function(**arguments: Any) -> Any:
        try:
            return stated(arguments)
        except (*INPUT_ERRORS, RuntimeError) as refusal:
            raise NotImplementedError(refusal) from None

    function.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in stated.taken]
    )

    def suits(arguments: Arguments) -> bool:
        given = [arguments[name] for name in op.tensors if arguments[name] is not None]
        inputs = [x for each in given for x in (each if isinstance(each, list) else [each])]
        if not all(isinstance(x, np.ndarray) for x in inputs):
            return False
        if any(x.dtype.kind == "f" and x.dtype != dtype for x in inputs):
            return False
        return stated.holds_for(arguments)

    framework = FRAMEWORKS[library]
    (report,) = nf.testing.reports(
        op.name, function, dtypes=[dtype], framework=framework, where=suits, save=None, **options
    )
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ops", nargs="*", metavar="OP", help="by default, all")
    parser.add_argument("--dtype", default="float32", help="where the op has it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=CASES, help="small cases for each call")
    options = parser.parse_args()

    counts: Counter[tuple[str, str]] = Counter()
    for op in map(find, options.ops) if options.ops else all_ops():
        names = [dtype.name for dtype in op.dtypes]
        dtype = options.dtype if options.dtype in names else names[0]
        for library in (library for library in FRAMEWORKS if Equivalent(op, library)):
            drawn = {"seed": options.seed, "cases": options.cases}
            report = check_peer(op, library, dtype, **drawn, shrink=False)
            counts[library, report.status] += 1
            print(f"{library}: {str(report).splitlines()[0]}", flush=True)
            for kind in KINDS if report.fault else ():
                narrowed = drawn | {"values": [kind], "cases": 26, "large": False}
                if (found := check_peer(op, library, dtype, **narrowed)).fault:
                    print(f"    {kind}: {found.message}", flush=True)
    for (library, status), count in sorted(counts.items()):
        print(f"{library}: {count} {status}")


if __name__ == "__main__":
    main()
