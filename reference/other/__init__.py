"""Ops that belong to no other family."""
