"""Why an output has its value."""

from ndforge.study.explanation import Explanation, Input, explain, explain_call

__all__ = ["Explanation", "Input", "explain", "explain_call"]
