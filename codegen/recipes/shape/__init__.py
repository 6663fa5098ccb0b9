"""Recipes for reference/shape."""
