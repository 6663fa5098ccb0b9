"""libnd4j's tests: those kept here, and the later ones where a checkout has them beside it."""

from pathlib import Path

from ndforge.conformance import read_cases

OWN_COPY = Path(__file__).parent / "libnd4j_cases"
UPSTREAM = Path(__file__).parents[2] / "shared" / "conformance" / "upstream"

OWN_CASES = read_cases(OWN_COPY)
LATER_CASES = read_cases(UPSTREAM) if UPSTREAM.is_dir() else []
