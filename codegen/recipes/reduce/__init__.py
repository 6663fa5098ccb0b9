"""Recipes for reference/reduce, file by file."""
