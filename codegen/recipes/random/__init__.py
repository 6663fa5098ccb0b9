"""Recipes for reference/random."""
