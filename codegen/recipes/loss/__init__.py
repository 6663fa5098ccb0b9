"""Recipes for reference/loss."""
