"""Ops that pick, place or look up elements by index or by value."""
