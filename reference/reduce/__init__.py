"""Ops that summarise the lanes of an array, and their gradients."""
