"""Check an implementation of an op against the reference."""

from ndforge.testing.judge import assert_matches

__all__ = ["assert_matches"]
