"""From the ops that a fused function calls to the few maps and reductions that do their work."""
