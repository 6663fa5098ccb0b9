"""`ndforge bench --sweep`: rows for every op, from its `draw` and its docstring."""
