"""Ops that make an array from a few numbers."""
