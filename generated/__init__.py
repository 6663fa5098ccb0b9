"""Output of `ndforge generate`. Never edit it."""
