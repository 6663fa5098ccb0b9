"""Check an implementation of an op against the reference."""

from ndforge.testing.gradients import NothingComparedError, gradcheck
from ndforge.testing.judge import assert_matches

__all__ = ["NothingComparedError", "assert_matches", "gradcheck"]
