"""Stored cases that say what an op must return. The format is in docs/conformance.md."""

from ndforge.conformance.cases import Case
from ndforge.conformance.files import read_cases
from ndforge.conformance.runner import Result, missing_ops, run_case

__all__ = ["Case", "Result", "missing_ops", "read_cases", "run_case"]
