"""Ops that move elements about, or only read shapes."""
