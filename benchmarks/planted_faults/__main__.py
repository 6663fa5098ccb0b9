"""python -m benchmarks.planted_faults [FAMILY ...] [--kind KIND] [--seed N] [--each N]"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import ndforge as nf
from benchmarks.planted_faults.planting import families, faults
from benchmarks.planted_faults.rules import RULES
from benchmarks.planted_faults.trial import Outcome, outcome_of

GOAL = 0.98
# `check` reports a crash or a hang as a failing case. With `allclose`, the test run shows them.
_NOTICED = ("caught", "crash", "hang")


def _changes(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [x for x in outcomes if x.effect in ("wrong", "crash", "hang")]


def _row(label: str, outcomes: Sequence[Outcome]) -> str:
    effects, changed = Counter(x.effect for x in outcomes), _changes(outcomes)
    cells = [label, len(outcomes), effects["same"], effects["within bounds"], len(changed)]
    cells += [
        sum(x.check in _NOTICED for x in changed),
        sum(x.allclose in _NOTICED for x in changed),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def report(outcomes: Sequence[Outcome]) -> bool:
    """Prints the score, and returns whether it is good enough."""
    for field in ("family", "kind"):
        print(
            f"| {field.title()} | Planted | Same | Within bounds | Changed | `check` | `allclose` |"
        )
        print("|---|" + "--:|" * 6)
        for label in sorted({getattr(x, field) for x in outcomes}):
            print(_row(label, [x for x in outcomes if getattr(x, field) == label]))
        print(_row("all", outcomes), end="\n\n")
    changed = _changes(outcomes)
    print("check:", dict(Counter(x.check for x in changed)))
    print("allclose:", dict(Counter(x.allclose for x in changed)))
    print(
        "check, within bounds:",
        dict(Counter(x.check for x in outcomes if x.check and x not in changed)),
    )
    missed = [x for x in changed if x.check not in _NOTICED]
    for x in missed:
        print(f"\n{x.check}: {x.kind} in {x.op}, {x.dtype}\n- {x.before}\n+ {x.after}")
    is_broken = any({x.effect, x.check, x.allclose} & {"error", "false alarm"} for x in outcomes)
    return bool(changed) and not is_broken and len(missed) <= (1 - GOAL) * len(changed)


def main() -> int:
    parser = argparse.ArgumentParser(description="Score nf.testing.check on planted faults.")
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="by default, all")
    parser.add_argument("--kind", choices=RULES, help="by default, all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=15, help="faults in each family")
    parser.add_argument("--log", type=Path, help="add to this file, and score all that it holds")
    options = parser.parse_args()
    if unknown := set(options.families) - set(families()):
        parser.error(f"no family {unknown.pop()!r}; expected one of {', '.join(families())}")

    nf.set_num_threads(1)
    kinds = [options.kind] if options.kind else list(RULES)
    streams = [faults(family, kinds, options.seed) for family in options.families or families()]
    outcomes = []
    for fault in filter(None, (next(stream, None) for stream in streams * options.each)):
        outcomes.append(outcome_of(fault))
        if options.log:
            with options.log.open("a") as log:
                print(json.dumps(outcomes[-1]._asdict()), file=log)
    if options.log:
        outcomes = [Outcome(**json.loads(line)) for line in options.log.read_text().splitlines()]
    return int(not report(outcomes))


if __name__ == "__main__":
    sys.exit(main())
