"""Recipes for reference/linalg."""
