"""Times a whole model as `ndforge bench` times an op: each library in its own process, in turn."""

import argparse
import os
from contextlib import closing
from importlib import import_module
from pathlib import Path

from ndforge.bench.cases import Case
from ndforge.bench.libraries import OURS, choose
from ndforge.bench.report import Report, page
from ndforge.bench.runner import Runner

ROUND_SECONDS = 0.5


def main(module):
    """Runs the WORKLOADS of the module so named. Gives 1 if a library fails or disagrees."""
    declared = import_module(module)
    parser = argparse.ArgumentParser(description=declared.__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=6, help="the best of this many counts")
    parser.add_argument("--markdown", action="store_true", help="print Markdown tables")
    options = parser.parse_args()

    # The workers import the module too.
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    libraries = choose(["torch", "onnxruntime"])
    cases = [Case(module, k, workload.sizes) for k, workload in enumerate(declared.WORKLOADS)]
    with closing(Runner(libraries, options.rounds, ROUND_SECONDS)) as runner:
        rows = list(map(runner.run, cases))
    report = Report(rows, libraries, runner.versions, options.rounds, seed=0)
    beside_torch = [
        f"- {row.case.name}: {row.seconds['torch'] / row.seconds[OURS]:.2f}x eager PyTorch"
        for row in rows
        if row.seconds.keys() >= {OURS, "torch"}
    ]
    print(page([*report.parts(), "\n".join(beside_torch)], options.markdown))
    return 1 if report.problems() else 0
