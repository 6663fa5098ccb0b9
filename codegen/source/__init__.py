"""From an expression graph to C source."""
