"""Check an implementation of an op against the reference."""

from ndforge.testing.checker import Report, check, reports
from ndforge.testing.gradients import NothingComparedError, gradcheck
from ndforge.testing.judge import assert_matches

__all__ = ["NothingComparedError", "Report", "assert_matches", "check", "gradcheck", "reports"]
