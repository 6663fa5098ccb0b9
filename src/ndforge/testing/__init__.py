"""Check an implementation of an op against the reference."""

from ndforge.testing.checker import check, reports
from ndforge.testing.gradients import gradcheck
from ndforge.testing.judge import NothingComparedError, assert_matches
from ndforge.testing.run import Report
from ndforge.testing.suite import suite

__all__ = [
    "NothingComparedError",
    "Report",
    "assert_matches",
    "check",
    "gradcheck",
    "reports",
    "suite",
]
