"""Recipes for reference/rnn."""
