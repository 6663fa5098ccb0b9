"""A chart of speed-ups, as an SVG file."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise ValueError("--chart needs matplotlib; run: pip install matplotlib")


def draw(speed_ups: Sequence[tuple[str, str, float]], path: Path) -> None:
    """Takes each row's group, size and speed-up, and shows their geometric means and ranges."""
    if not speed_ups:
        raise ValueError("--chart: no row has a peer, so there is no speed-up to draw")
    series: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for group, size, speed_up in speed_ups:
        series[size][group].append(speed_up)
    groups = sorted({group for group, _, _ in speed_ups})
    figure = import_module("matplotlib.figure").Figure(
        figsize=(8, 1.4 + 0.36 * len(groups)), layout="constrained"
    )
    axes = figure.subplots()
    for k, (size, by_group) in enumerate(sorted(series.items())):
        places = [groups.index(group) + (k - (len(series) - 1) / 2) / 4 for group in by_group]
        values = by_group.values()
        axes.hlines(places, list(map(min, values)), list(map(max, values)), f"C{k}", linewidth=1)
        axes.plot(list(map(geometric_mean, values)), places, f"C{k}{'osD'[k % 3]}", label=size)
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_xlabel("Speed-up over the fastest peer: geometric mean, and worst to best row")
    axes.set_yticks(range(len(groups)), groups)
    axes.set_ylim(len(groups) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(series), frameon=False)
    # Text stays text, and the same figures give the same file.
    with import_module("matplotlib").rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
